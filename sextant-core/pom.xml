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

  <artifactId>sextant-core</artifactId>
  <name>Sextant core</name>
  <description>Metrics and exact indexes</description>

  <properties>
    <kernel.tests>io/sextant/internal/kernel/**/*Test.java</kernel.tests>
    <!-- Vector code needs the second compiler. -->
    <test.jit/>
    <other.widths>none</other.widths>
    <plain.tests>**/WithoutVectorModuleTest.java</plain.tests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
    </dependency>
    <!-- Spells Latin letters in ASCII. The version is Spark's, whose own copy serves there. -->
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
      <version>78.3</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <!-- With several forks, Maven would load the tests itself, and it may run on Java 17. -->
              <excludes combine.children="append">
                <exclude>${kernel.tests}</exclude>
                <exclude>${plain.tests}</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>full</id>
      <properties>
        <other.widths>test</other.widths>
      </properties>
    </profile>
    <!-- The kernels are chosen once in a JVM, so each choice gets a JVM of its own. -->
    <profile>
      <id>other-kernels</id>
      <activation>
        <!-- -Dtest overrides the includes, and would run the named tests in every one of these. -->
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>kernels-128-bits</id>
                <phase>${other.widths}</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>${kernel.tests}</include>
                  </includes>
                  <systemPropertyVariables>
                    <sextant.vectorBits>128</sextant.vectorBits>
                  </systemPropertyVariables>
                  <reportNameSuffix>128-bits</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>kernels-256-bits</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>${kernel.tests}</include>
                  </includes>
                  <systemPropertyVariables>
                    <sextant.vectorBits>256</sextant.vectorBits>
                  </systemPropertyVariables>
                  <reportNameSuffix>256-bits</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>kernels-512-bits</id>
                <phase>${other.widths}</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>${kernel.tests}</include>
                  </includes>
                  <systemPropertyVariables>
                    <sextant.vectorBits>512</sextant.vectorBits>
                  </systemPropertyVariables>
                  <reportNameSuffix>512-bits</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>without-vector-module</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>${plain.tests}</include>
                  </includes>
                  <argLine combine.self="override"/>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
