<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <!-- Measured on an H100 80GB HBM3 with driver 580. What is not here is as for any GPU. -->
  <profile vendor="nvidia" architecture="sm_90">
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" vector_width="2" group_rows="32" group_cols="8" fetch="local">
        <when transposed="true" min_m="64" min_n="64"/>
      </kernel>
      <kernel template="matrix_axpy" vector_width="2" group_rows="128" steps="4">
        <when aligned="false" min_m="4096" min_elements="2000000"/>
      </kernel>
    </operation>
    <operation name="gemm" type="f32">
      <!-- Too few blocks to fill the card, and deep enough to split. -->
      <kernel template="gemm" block_rows="16" block_cols="16" block_depth="32"
              tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="128" split_groups="2">
        <when max_elements="4096" min_k="2048"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="4" block_depth="32"
              tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="64" split_groups="4">
        <when max_n="4" max_elements="131072" min_k="1025"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="16" block_depth="32"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="64" split_groups="4">
        <when max_n="16" max_elements="262144" min_k="1025"/>
      </kernel>
      <kernel template="gemm" block_rows="16" block_cols="128" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="128" split_groups="2">
        <when max_m="16" max_elements="262144" min_k="1025"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="64" split_groups="4">
        <when max_elements="200000" min_k="1025"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16"
              tile_rows="8" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="64" split_groups="4">
        <when max_elements="600000" min_k="2048"/>
      </kernel>
      <!-- The largest block that still leaves work for every multiprocessor. -->
      <kernel template="gemm" block_rows="16" block_cols="16" block_depth="32"
              tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16"
              panel_blocks="8">
        <when max_elements="100000"/>
      </kernel>
      <kernel template="gemm" block_rows="16" block_cols="128" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8">
        <when max_m="32"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="16" block_depth="32"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8">
        <when max_elements="300000"/>
        <when max_n="16"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8">
        <when max_elements="800000"/>
        <when max_n="32"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16"
              tile_rows="8" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8">
        <when max_m="64"/>
        <when max_n="64"/>
        <when min_elements="1081345" max_elements="3300000"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="16"
              tile_rows="8" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="8"
              panel_blocks="8">
        <when max_elements="1081344"/>
        <when max_k="64"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8"
              tile_rows="8" tile_cols="16" vector_width="4" lane_rows="2" fetch_depth="8"
              panel_blocks="8" slab_unroll="2">
        <when aligned="true" transposed_a="true" transposed_b="false"/>
        <when aligned="true" transposed_a="false" transposed_b="true"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8"
              tile_rows="8" tile_cols="16" vector_width="4" lane_rows="2" fetch_depth="8"
              panel_blocks="8"/>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="4"
              panel_blocks="8" slab_unroll="2" split_depth="128" split_groups="4">
        <when max_elements="200000" min_k="1025"/>
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="4"
              panel_blocks="8" slab_unroll="2">
        <when max_elements="200000"/>
        <when max_m="32"/>
        <when max_n="32"/>
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="2" lane_rows="2" fetch_depth="4"
              panel_blocks="8">
        <when max_elements="600000"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="8"
              tile_rows="8" tile_cols="8" vector_width="2" lane_rows="2" fetch_depth="4"
              panel_blocks="8" slab_unroll="2"/>
    </operation>
  </profile>
</profiles>
