package io.pgchute.bridge;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the names in an inbox mean. */
final class Names {
  static final String WORK = "_work";
  static final String DONE = "_done";
  static final String FAILED = "_failed";
  static final String RULES = "pgchute.properties";
  static final String MARKER = ".done";
  static final String RESULT = ".result.json";

  private static final int MAX_BYTES = 255;
  private static final Pattern IGNORED =
      Pattern.compile("(?is)([._]|~\\$).*|.*\\.(tmp|part|filepart|crdownload)");
  private static final Pattern EXTENSIONS =
      Pattern.compile(
          "(?i)(\\.(csv|tsv|psv|tab|txt|text|dat|bin|json|jsonl|ndjson))?"
              + "(\\.(gz|gzip|zst|zstd|zip))?\\z");

  private Names() {}

  static boolean isIgnored(String name) {
    return IGNORED.matcher(name).matches();
  }

  /** The name without its data and compression extensions. */
  static String stem(String name) {
    Matcher extensions = EXTENSIONS.matcher(name);
    return extensions.find() ? name.substring(0, extensions.start()) : name;
  }

  /** The name with a tag before its extensions, cut so that its result's name fits too. */
  static String tagged(String name, String tag) {
    String stem = stem(name);
    String rest = tag + name.substring(stem.length());
    while (!leavesRoomForResult(stem + rest)) {
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
    return stem + rest;
  }

  static boolean leavesRoomForResult(String name) {
    return RawNames.byteCount(name + RESULT) <= MAX_BYTES;
  }

  /** Checks a stored name, which must not lead out of its folder. */
  static String plain(String name) {
    if (name.isEmpty() || name.startsWith(".") || name.contains("/") || name.contains("\0")) {
      throw new IllegalArgumentException("it holds a path in place of a name");
    }
    return name;
  }
}
