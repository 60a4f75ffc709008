<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.zesd</groupId>
    <artifactId>zesd-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>topology-model</artifactId>
  <description>Immutable devices, tiles and links, and their hwloc XML.</description>
</project>
