<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.starsmith</groupId>
    <artifactId>starsmith-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>starsmith-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <description>Compiles Starsmith models, and runs their scenarios.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <plugin.tools.version>3.15.1</plugin.tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.starsmith</groupId>
      <artifactId>starsmith-generator</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>3.9.9</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin.tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin.tools.version}</version>
        <configuration>
          <goalPrefix>starsmith</goalPrefix>
          <extractors><extractor>java-annotations</extractor></extractors>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
