<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <!-- A thread has 128 registers for all its lanes, so tiles are smaller than other GPUs'. Intel's
       compiler spills none of these for Gen12 or Arc. They were not timed. -->
  <profile vendor="intel" kind="gpu">
    <operation name="gemm" type="f32">
      <kernel template="gemm_registers" block_rows="64" block_cols="64" block_depth="8" tile_rows="4" tile_cols="8"
              vector_width="4" lane_rows="8" sub_groups="broadcast" panel_blocks="4">
        <when min_m="33" min_n="33" min_k="16" min_elements="65537"/>
      </kernel>
      <!-- Xe2 has no sub-groups of 8. -->
      <kernel template="gemm_registers" block_rows="64" block_cols="64" block_depth="16" tile_rows="2" tile_cols="8"
              vector_width="2" lane_rows="16" sub_groups="broadcast" panel_blocks="4">
        <when min_m="33" min_n="33" min_k="16" min_elements="65537"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8" tile_rows="4" tile_cols="4"
              vector_width="4" lane_rows="8" fetch_depth="8" panel_blocks="8">
        <when min_m="33" min_n="33" min_k="16" min_elements="262145"/>
      </kernel>
    </operation>
    <operation name="gemm_thin">
      <unfused>
        <when min_n="17"/>
      </unfused>
      <kernel template="gemm_thin" lanes="32" lines="4" unroll="2" block_cols="8" merge_depth="2048" busy_groups="4">
        <when min_n="5"/>
      </kernel>
    </operation>
    <operation name="gemm_gemm">
      <unfused>
        <when min_m="5" min_n="65"/>
        <when min_m="5" max_k="1023"/>
      </unfused>
      <kernel template="gemm_gemm" group_rows="64" tile_keys="8" block_cols="64" split_keys="256" split_groups="4">
        <when min_m="65" min_n="17"/>
      </kernel>
    </operation>
  </profile>
</profiles>
