<?xml version="1.0" encoding="UTF-8"?>
<!-- The last resort. The final kernel of each operation runs on any conforming device. -->
<profiles version="1">
  <profile>
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" group_rows="32" steps="4"/>
      <kernel template="matrix_axpy" fetch="contiguous" steps="1024"/>
    </operation>
    <operation name="gemm">
      <kernel template="gemm_fallback" group_rows="8" group_cols="4"/>
      <kernel template="gemm_fallback"/>
    </operation>
  </profile>
</profiles>
