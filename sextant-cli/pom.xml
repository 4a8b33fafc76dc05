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

  <artifactId>sextant-cli</artifactId>
  <name>Sextant command line</name>
  <description>The sextant command</description>

  <properties>
    <module.name>io.sextant.cli</module.name>
    <!-- This is no library. -->
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.sextant</groupId>
      <artifactId>sextant-table</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <!-- Without a provider, the HDF5 reader's logging would warn on standard error. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <!-- It comes last on the class path, since only one command needs its jars. -->
    <dependency>
      <groupId>io.sextant</groupId>
      <artifactId>sextant-server</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <!-- target/lib/sextant.jar runs with the jars beside it. The launchers count on these names. -->
    <finalName>sextant</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
          <archive>
            <manifest>
              <mainClass>io.sextant.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <!-- For zstd. -->
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The two archives in target, and the tests of what is shipped. -->
    <profile>
      <id>full</id>
      <properties>
        <test.repository>${project.build.directory}/test-repository</test.repository>
      </properties>
      <build>
        <plugins>
          <plugin>
            <!-- Without a toolchain, which Maven on JDK 25 does not take, "java" is the PATH's. -->
            <artifactId>maven-toolchains-plugin</artifactId>
            <executions>
              <execution>
                <id>java-for-completion</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>select-jdk-toolchain</goal>
                </goals>
                <configuration>
                  <version>[25,)</version>
                  <useJdk>Never</useJdk>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/dist.xml</descriptor>
                  </descriptors>
                  <finalName>sextant-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>java</executable>
            </configuration>
            <executions>
              <execution>
                <id>bash-completion</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-cp %classpath io.sextant.cli.Main completion bash</commandlineArgs>
                  <outputFile>${project.build.directory}/completion/sextant.bash</outputFile>
                </configuration>
              </execution>
              <execution>
                <id>zsh-completion</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-cp %classpath io.sextant.cli.Main completion zsh</commandlineArgs>
                  <outputFile>${project.build.directory}/completion/_sextant</outputFile>
                </configuration>
              </execution>
              <execution>
                <!-- It starts from the plain archive, so this plugin comes after the assembly's. -->
                <id>bundle</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${project.basedir}/src/assembly/bundle.sh</executable>
                  <arguments>
                    <argument>${project.build.directory}/sextant-${project.version}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <!-- Installs the libraries for LibraryUserIT, in a repository of its own. -->
            <artifactId>maven-invoker-plugin</artifactId>
            <version>3.10.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>install</goal>
                </goals>
                <configuration>
                  <localRepositoryPath>${test.repository}</localRepositoryPath>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.5.6</version>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
                <configuration>
                  <systemPropertyVariables>
                    <sextant.version>${project.version}</sextant.version>
                    <sextant.testRepository>${test.repository}</sextant.testRepository>
                    <sextant.mainRepository>${settings.localRepository}</sextant.mainRepository>
                    <maven.home>${maven.home}</maven.home>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
