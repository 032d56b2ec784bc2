package dev.starsmith.runner.jdbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistyped URLs through the real driver. SERVER is a local socket that never answers. */
class EndpointTest {

  private static void assertFails(String url, String cure) throws IOException {
    try (ServerSocket mock = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String local = url.replace("SERVER", "127.0.0.1:" + mock.getLocalPort());
      Endpoint remote = Endpoint.ofSystem("crm", Map.of("STARSMITH_CRM_URL", local));
      assertThatThrownBy(remote::open)
          .isInstanceOf(SQLException.class)
          .hasNoCause()
          .message()
          .contains("system crm", cure)
          .doesNotContainIgnoringCase("hush");
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SERVER?user=u&password=hush",
        "jdbc:sqlserver://SERVER?user=u&password=hush",
        "jdbc:sqlserver://SERVER/Shop?PassWord=hush",
        "jdbc:sqlserver://SERVER,password=hush",
        "jdbc:sqlserver://SERVER password={hush;hush}",
        "jdbc:sqlserver://SERVER:hush",
        "jdbc:sqlserver://u:hush@SERVER",
        "JDBC:SQLSERVER://SERVER;PASSWORD=hush",
        "jdbc:postgresql://SERVER?password=hush%",
        "Server=SERVER;Pwd=hush"
      })
  void refusesAUrlOfAnotherShape(String url) throws IOException {
    assertFails(url, "jdbc:sqlserver://HOST:1433;databaseName=NAME");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "encrypt=true&password=hush",
        "encrypt={true;password=hush}",
        "trustServerCertificate=true password=Hush",
        "loginTimeout=5?user=u&password=hush",
        "applicationIntent= ReadOnly,PWD=hush ",
        "authentication=SqlPassword:hush",
        "password={hush",
        "password={hush}hush",
        "password=hush;hush",
        "password=hush;lockTimeout=hush"
      })
  void hidesAPasswordThatEndsUpInAnotherSetting(String settings) throws IOException {
    assertFails("jdbc:sqlserver://SERVER;" + settings, "");
  }
}
