package io.pgchute.faults;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** The suite's own way into the database, which no fault cuts but a kill of the server. */
record Sql(String url, String password) {
  Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("password", password);
    properties.setProperty("ApplicationName", "fault-suite");
    // A prepared statement would not survive a change of its table's types.
    properties.setProperty("prepareThreshold", "0");
    properties.setProperty("socketTimeout", Long.toString(Waits.LIMIT.toSeconds()));
    return DriverManager.getConnection(url, properties);
  }

  Sql on(String database) {
    return new Sql(url.replace("/postgres?", "/" + database + "?"), password);
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  String value(String query) throws SQLException {
    try (Connection connection = connect()) {
      return value(connection, query);
    }
  }

  static String value(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      return result.next() ? String.valueOf(result.getString(1)) : "";
    }
  }
}
