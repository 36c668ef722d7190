package io.pgchute.core.metrics;

import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Beans in the platform's JMX server, as {@code io.pgchute:type=TYPE,KEY="OWNER"}. A successor can
 * start before its predecessor has stopped, so the later one takes a name over, and keeps it.
 */
public final class Published implements AutoCloseable {
  private static final Map<ObjectName, Published> HOLDERS = new HashMap<>();

  private final String owner;

  /** Publishes nothing yet. The owner may be any text. */
  public Published(String key, String owner) {
    this.owner = key + "=" + ObjectName.quote(owner);
  }

  public Published add(String type, Object bean) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    synchronized (HOLDERS) {
      try {
        ObjectName name = new ObjectName("io.pgchute:type=" + type + "," + owner);
        if (server.isRegistered(name)) {
          server.unregisterMBean(name);
        }
        server.registerMBean(bean, name);
        HOLDERS.put(name, this);
      } catch (JMException e) {
        throw new IllegalStateException("JMX refused the bean of type " + type, e);
      }
    }
    return this;
  }

  @Override
  public void close() {
    synchronized (HOLDERS) {
      Map.copyOf(HOLDERS).keySet().stream()
          .filter(name -> HOLDERS.remove(name, this))
          .forEach(Published::withdraw);
    }
  }

  private static void withdraw(ObjectName name) {
    try {
      ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
    } catch (JMException e) {
      // Somebody else has removed it.
    }
  }
}
