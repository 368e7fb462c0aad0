<profiles version="1">
  <profile kind="gpu">
    <operation name="trsm">
      <kernel template="trsm" block="8" block_cols="4" tile_rows="2" tile_cols="2" store="image"/>
    </operation>
  </profile>
</profiles>
