<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <profile kind="cpu">
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" vector_width="8" fetch="contiguous" steps="4096" row_groups="1024" col_groups="1024"/>
    </operation>
    <operation name="gemm" type="f32">
      <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8"/>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="516" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4"/>
    </operation>
  </profile>
</profiles>
