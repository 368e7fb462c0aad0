<profiles version="1">
  <profile kind="gpu">
    <operation name="trsv">
      <kernel template="trsv" block="8" lanes="2" by_ticket="true"/>
    </operation>
    <operation name="trsm">
      <kernel template="trsm" block="8" block_cols="4" tile_rows="2" tile_cols="2" lanes="2" by_ticket="true"/>
      <kernel template="trsm" block="8" block_cols="4" tile_rows="2" tile_cols="2" store="buffer" by_ticket="true" chunk_rows="16"/>
    </operation>
  </profile>
</profiles>
