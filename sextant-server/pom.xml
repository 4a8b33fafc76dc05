<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sextant</groupId>
    <artifactId>sextant-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sextant-server</artifactId>
  <name>Sextant server</name>
  <description>Serves a saved index over HTTP</description>

  <properties>
    <module.name>io.sextant.server</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.sextant</groupId>
      <artifactId>sextant-table</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
  </dependencies>
</project>
