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

  <artifactId>sextant-table</artifactId>
  <name>Sextant tables</name>
  <description>Searches, joins, clusters and embeds the rows of tables</description>

  <properties>
    <module.name>io.sextant.table</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.sextant</groupId>
      <artifactId>sextant-io</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
