<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lightkeeper</groupId>
    <artifactId>lightkeeper-agent</artifactId>
    <version>0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>instrument</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.9</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${agent.sources}/instrument</sourceDirectory>
  </build>
</project>
