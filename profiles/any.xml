<?xml version="1.0" encoding="UTF-8"?>
<!-- The last resort. The final kernel of each operation runs on any conforming device. -->
<profiles version="1">
  <profile>
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" group_rows="32" steps="4"/>
      <kernel template="matrix_axpy" fetch="contiguous" steps="1024"/>
    </operation>
    <operation name="reduction">
      <kernel template="reduction" group_rows="32" unroll="4" split_depth="4096" split_groups="8"/>
      <kernel template="reduction_cpu" unroll="16" split_depth="4096" split_groups="8"/>
    </operation>
    <operation name="gemv">
      <kernel template="gemv" group_rows="8" group_cols="4" unroll="4" split_depth="1024"
              split_groups="8"/>
      <kernel template="gemv_cpu" unroll="16" split_depth="4096" split_groups="8"/>
    </operation>
    <operation name="sum_rows_by">
      <kernel template="row_groups" group_size="32" split_depth="256"/>
      <kernel template="row_groups"/>
    </operation>
    <operation name="gemm">
      <kernel template="gemm_fallback" group_rows="8" group_cols="4"/>
      <kernel template="gemm_fallback"/>
    </operation>
  </profile>
</profiles>
