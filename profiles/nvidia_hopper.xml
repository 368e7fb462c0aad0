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
    <operation name="reduction">
      <kernel template="reduction" vector_width="4" group_rows="512" unroll="4"
              split_depth="8192" split_groups="32">
        <when min_m="16000000"/>
      </kernel>
    </operation>
    <operation name="gemv">
      <!-- Lines that lie side by side and are not split need large work-groups to fill the card. -->
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="64" unroll="4">
        <when transposed_a="false" revisited="true" min_m="64" min_k="2049"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="32" unroll="2"
              split_depth="2048" split_groups="2">
        <when transposed_a="false" revisited="false" aligned="false" min_m="2048" max_m="16384"
              min_k="1024"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="128" unroll="8"
              split_depth="4096" split_groups="2">
        <when transposed_a="false" revisited="false" min_m="3072" max_m="32768" min_k="1024"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4"
              split_depth="2048" split_groups="4">
        <when transposed_a="false" revisited="false" min_m="256" max_m="3071" min_k="512"
              max_k="12288"/>
      </kernel>
    </operation>
    <operation name="symv" type="f32">
      <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="16"
              streams="8"/>
    </operation>
    <operation name="symv" type="f64">
      <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="8"
              streams="4"/>
    </operation>
    <!-- A work-group that has started runs to its end on this card, so tickets are safe. -->
    <operation name="trsv" type="f32">
      <kernel template="trsv" block="64" lanes="8" by_ticket="true"/>
    </operation>
    <operation name="trsv">
      <kernel template="trsv" block="48" lanes="6" by_ticket="true"/>
      <kernel template="trsv" block="32" lanes="8" by_ticket="true"/>
    </operation>
    <operation name="trsm" type="f32">
      <kernel template="trsm" block="32" block_cols="32" tile_rows="4" tile_cols="4">
        <when max_m="128" min_elements="1048577"/>
      </kernel>
      <kernel template="trsm" block="64" block_cols="4" tile_rows="4" lanes="4" by_ticket="true">
        <when max_n="64"/>
      </kernel>
      <kernel template="trsm" block="64" block_cols="8" tile_rows="4" tile_cols="2" lanes="4"
              by_ticket="true">
        <when max_n="384"/>
      </kernel>
      <kernel template="trsm" block="64" block_cols="16" tile_rows="4" tile_cols="2" lanes="2"
              store="buffer" by_ticket="true" chunk_rows="1024">
        <when max_n="2047"/>
      </kernel>
      <kernel template="trsm" block="64" block_cols="32" tile_rows="4" tile_cols="4" store="buffer"
              chunk_rows="512"/>
    </operation>
    <operation name="trsm">
      <kernel template="trsm" block="32" block_cols="8" tile_rows="2" tile_cols="2" lanes="4"
              by_ticket="true">
        <when max_n="384"/>
      </kernel>
      <kernel template="trsm" block="32" block_cols="32" tile_rows="2" tile_cols="4" lanes="2"
              store="buffer" chunk_rows="256"/>
      <kernel template="trsm" block="32" block_cols="16" tile_rows="2" tile_cols="2" store="buffer"
              chunk_rows="256"/>
    </operation>
    <operation name="cholesky" type="f32">
      <kernel template="cholesky_block" block="128" group_size="256"/>
    </operation>
    <operation name="cholesky">
      <kernel template="cholesky_block" block="64" group_size="256"/>
    </operation>
    <operation name="lu">
      <kernel template="lu_panel" block="8" group_size="1024"/>
    </operation>
    <operation name="gemm" type="f32">
      <as_gemv>
        <when max_m="256" max_n="2" min_k="131072"/>
      </as_gemv>
      <!-- Tallies need registers too, so under a reduction the tile is smaller. -->
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="8"
              tile_rows="8" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="8">
        <when reduced="true" min_m="128" min_n="33" min_elements="1000000"/>
      </kernel>
      <!-- Too few blocks to fill the card, and deep enough to split. -->
      <kernel template="gemm" block_rows="64" block_cols="16" block_depth="32"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="128" split_groups="4">
        <when min_m="33" max_n="16" max_elements="4096" min_k="131072"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16"
              tile_rows="8" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8" split_depth="128" split_groups="4">
        <when min_m="33" min_n="17" max_elements="4096" min_k="131072"/>
      </kernel>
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
    <operation name="gemm" type="c64">
      <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8"
              tile_rows="8" tile_cols="8" vector_width="4" lane_rows="4" fetch_depth="8"
              panel_blocks="8">
        <when min_m="128" min_n="128" min_elements="3300000"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8"
              tile_rows="8" tile_cols="4" vector_width="4" lane_rows="4" fetch_depth="8"
              panel_blocks="8">
        <when min_m="64" min_n="64" min_elements="500000"/>
      </kernel>
    </operation>
    <operation name="gemm" type="c128">
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8"
              tile_rows="4" tile_cols="8" lane_rows="2" fetch_depth="4" panel_blocks="8">
        <when min_m="64" min_n="64" min_elements="1000000"/>
      </kernel>
    </operation>
  </profile>
</profiles>
