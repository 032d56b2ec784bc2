<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>shop-warehouse</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.starsmith</groupId>
        <artifactId>starsmith-maven-plugin</artifactId>
        <version>0.1.0</version>
        <configuration>
          <model>shop.yaml</model>
          <audit>true</audit>
        </configuration>
        <executions>
          <execution>
            <goals><goal>check</goal><goal>test</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
