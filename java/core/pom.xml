<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lightkeeper</groupId>
    <artifactId>lightkeeper-agent</artifactId>
    <version>0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>core</artifactId>

  <dependencies>
    <dependency>
      <groupId>lightkeeper</groupId>
      <artifactId>instrument</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Every server brings its own Gson. This is the oldest, from Minecraft 1.12.2. -->
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.8.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${agent.sources}/core</sourceDirectory>
  </build>
</project>
