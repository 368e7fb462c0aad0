<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <!-- Plausible shapes, not measured ones. Other kinds of device get the template's defaults. -->
  <profile kind="cpu">
    <operation name="laplacian" custom="true">
      <kernel template="five_point" rows="128" cols="2"/>
    </operation>
  </profile>
  <profile kind="gpu">
    <operation name="laplacian" custom="true">
      <kernel template="five_point" rows="32" cols="8"/>
    </operation>
  </profile>
</profiles>
