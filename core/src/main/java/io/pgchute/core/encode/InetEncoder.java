package io.pgchute.core.encode;

import java.util.Arrays;

/** inet and cidr: a whole IPv4 or IPv6 address, and perhaps the length of its prefix. */
final class InetEncoder extends BaseEncoder {
  private static final int V4 = 4;
  private static final int V6 = 16;
  private static final int FAMILY_V4 = 2;
  private static final int FAMILY_V6 = 3;
  private static final int MAX_LENGTH = 64;

  private final boolean cidr;
  private final byte[] address = new byte[V6];

  InetEncoder(boolean cidr) {
    this.cidr = cidr;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (end - start > MAX_LENGTH) {
      return false;
    }
    int slash = Bytes.indexOf(in, start, end, '/');
    int size = Bytes.indexOf(in, start, slash, ':') < slash ? V6 : V4;
    int bits = slash == end ? 8 * size : decimal(in, slash + 1, end);
    boolean read = size == V6 ? readV6(in, start, slash) : readV4(in, start, slash, 0);
    if (!read || bits < 0 || bits > 8 * size || (cidr && hasBitsAfter(bits, size))) {
      return false;
    }
    out.putInt(4 + size);
    out.putByte(size == V6 ? FAMILY_V6 : FAMILY_V4);
    out.putByte(bits);
    out.putByte(cidr ? 1 : 0);
    out.putByte(size);
    out.putBytes(address, 0, size);
    return true;
  }

  private boolean readV4(byte[] in, int start, int end, int to) {
    int p = start;
    for (int i = 0; i < V4; i++) {
      int stop = i == V4 - 1 ? end : Bytes.indexOf(in, p, end, '.');
      int value = decimal(in, p, stop);
      if (value < 0 || value > 255) {
        return false;
      }
      address[to + i] = (byte) value;
      p = Math.min(stop + 1, end);
    }
    return true;
  }

  private boolean readV6(byte[] in, int start, int end) {
    int size = 0;
    int gap = -1;
    int p = start;
    while (p < end) {
      if (gap < 0 && end - p >= 2 && in[p] == ':' && in[p + 1] == ':') {
        gap = size;
        p += 2;
        if (p == end) {
          break;
        }
      } else if (p > start) {
        p++;
      }
      int stop = Bytes.indexOf(in, p, end, ':');
      if (stop == end && size <= V6 - V4 && readV4(in, p, end, size)) {
        size += V4;
      } else if (size < V6 && readGroup(in, p, stop, size)) {
        size += 2;
      } else {
        return false;
      }
      p = stop;
    }
    if (gap < 0 || size == V6) {
      return gap < 0 && size == V6;
    }
    System.arraycopy(address, gap, address, gap + V6 - size, size - gap);
    Arrays.fill(address, gap, gap + V6 - size, (byte) 0);
    return true;
  }

  private boolean readGroup(byte[] in, int start, int end, int to) {
    int value = 0;
    for (int p = start; p < end; p++) {
      value = value << 4 | Character.digit(in[p] & 0xff, 16);
    }
    Bytes.setShort(address, to, value);
    return end > start && end - start <= 4 && value >= 0;
  }

  private boolean hasBitsAfter(int bits, int size) {
    int set = 0;
    for (int i = bits / 8; i < size; i++) {
      set |= address[i] & (i == bits / 8 ? 0xff >> (bits % 8) : 0xff);
    }
    return set != 0;
  }

  /** One to three digits with no leading zero, or -1. */
  private static int decimal(byte[] in, int start, int end) {
    int length = end - start;
    boolean plain = length == 1 || (length > 1 && length <= 3 && in[start] != '0');
    return plain && Bytes.skipDigits(in, start, end) == end
        ? (int) Bytes.number(in, start, end)
        : -1;
  }
}
