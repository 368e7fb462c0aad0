<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <profile kind="gpu">
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" vector_width="4" group_rows="256"/>
    </operation>
    <operation name="gemm">
      <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8" tile_rows="8" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="8"/>
    </operation>
  </profile>
</profiles>
