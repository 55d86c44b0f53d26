<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lightkeeper</groupId>
    <artifactId>lightkeeper-agent</artifactId>
    <version>0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>minestom</artifactId>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lightkeeper</groupId>
      <artifactId>core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${agent.sources}/minestom</sourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <configuration>
          <sources>
            <source>${agent.sources}/minestom-application</source>
          </sources>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The default server -->
    <profile>
      <id>minestom-since-26.1</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <dependencies>
        <dependency>
          <groupId>net.minestom</groupId>
          <artifactId>minestom</artifactId>
          <version>2026.07.01-26.1.2</version>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
          <version>2.0.18</version>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <configuration>
              <sources combine.children="append">
                <source>${agent.sources}/minestom-versions/since-26.1</source>
              </sources>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The oldest supported version -->
    <profile>
      <id>minestom-before-26.1</id>
      <properties>
        <maven.compiler.release>21</maven.compiler.release>
      </properties>
      <dependencies>
        <dependency>
          <groupId>net.minestom</groupId>
          <artifactId>minestom</artifactId>
          <version>2025.07.08-1.21.5</version>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
          <version>2.0.16</version>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <configuration>
              <sources combine.children="append">
                <source>${agent.sources}/minestom-versions/before-26.1</source>
              </sources>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
