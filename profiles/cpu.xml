<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <!-- Measured on an AMD EPYC (Zen 3) with PoCL 3.1. A tile is 12 of AVX2's 16 registers, and a
       block's share of A a quarter of the second-level cache. -->
  <profile architecture="simd256" kind="cpu">
    <operation name="gemm" type="f32">
      <as_gemv>
        <when max_n="4" min_m="256" min_k="256"/>
      </as_gemv>
      <kernel template="gemm_cpu" block_rows="128" block_cols="132" block_depth="256"
              tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8"
              split_depth="2048" split_groups="2">
        <when max_m="256" max_n="264" min_k="4096"/>
      </kernel>
      <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256"
              tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8"/>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="132" block_depth="256"
              tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="8" prefetch="8"
              split_depth="2048" split_groups="2">
        <when max_m="128" max_n="264" min_k="4096"/>
      </kernel>
      <kernel template="gemm_cpu" block_rows="96" block_cols="348" block_depth="256"
              tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8"/>
    </operation>
    <operation name="gemm" type="c64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="348" block_depth="256"
              tile_rows="16" tile_cols="2" vector_width="8" panel_tiles="4" prefetch="8"/>
    </operation>
    <operation name="gemm" type="c128">
      <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="192"
              tile_rows="8" tile_cols="2" vector_width="4" panel_tiles="4" prefetch="8"/>
    </operation>
  </profile>

  <!-- Not measured: the same blocks, with tiles of 12 AVX-512 registers. -->
  <profile architecture="simd512" kind="cpu">
    <operation name="gemm" type="f32">
      <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256"
              tile_rows="32" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8"/>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="96" block_cols="348" block_depth="256"
              tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="4" prefetch="8"/>
    </operation>
  </profile>

  <profile kind="cpu">
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" vector_width="16" fetch="local" steps="128" row_groups="1"
              col_groups="1024" prefetch="32">
        <when transposed="true" min_m="256" min_n="256"/>
      </kernel>
      <kernel template="matrix_axpy" vector_width="16" fetch="contiguous" steps="2048"
              row_groups="1024" col_groups="1024" prefetch="256"/>
    </operation>
    <operation name="reduction">
      <kernel template="reduction_cpu" vector_width="16" unroll="32" streams="2" prefetch="256"
              split_depth="65536" split_groups="2"/>
    </operation>
    <operation name="gemv">
      <!-- Few enough elements at a time that the second sweep finds them in the cache. -->
      <kernel template="gemv_cpu" vector_width="16" block_lines="2048" unroll="32" prefetch="256"
              split_depth="32768" split_groups="2">
        <when transposed_a="true" revisited="true"/>
      </kernel>
      <kernel template="gemv_cpu" vector_width="16" block_lines="64" unroll="32"
              split_depth="32768">
        <when revisited="true"/>
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="64" unroll="32" split_depth="32768">
        <when structured="true" max_k="256"/>
      </kernel>
      <!-- Streams multiply a kernel's text, and the time to compile it, so small ones have none. -->
      <kernel template="gemv_cpu" vector_width="8" block_lines="1024" unroll="32"
              split_depth="32768">
        <when max_elements="65535"/>
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6"
              split_depth="32768">
        <when transposed_a="true" min_m="16" min_k="512"/>
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4"
              split_depth="32768">
        <when transposed_a="true"/>
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8"
              split_depth="32768"/>
      <!-- For tallies too large for so many rows. -->
      <kernel template="gemv_cpu" vector_width="8" block_lines="512" unroll="32" streams="4"
              split_depth="32768"/>
    </operation>
    <operation name="sum_rows_by">
      <kernel template="row_groups" item_cols="1024">
        <when transposed="true"/>
      </kernel>
      <kernel template="row_groups" item_cols="8"/>
    </operation>
    <operation name="symv">
      <kernel template="symv" block="512" vector_width="8" streams="4"/>
    </operation>
    <operation name="trsv">
      <kernel template="trsv_cpu" vector_width="8" streams="8" chunk_rows="1024"/>
    </operation>
    <operation name="trsm" type="f32">
      <kernel template="trsm_cpu" vector_width="8" tile_rows="6" tile_cols="16" chunk_rows="512"/>
    </operation>
    <operation name="trsm" type="f64">
      <kernel template="trsm_cpu" vector_width="4" tile_rows="6" tile_cols="8" chunk_rows="256"/>
    </operation>
    <operation name="trsm" type="c64">
      <kernel template="trsm_cpu" vector_width="8" tile_rows="4" tile_cols="8" chunk_rows="256"/>
    </operation>
    <operation name="trsm" type="c128">
      <kernel template="trsm_cpu" vector_width="4" tile_rows="4" tile_cols="4" chunk_rows="128"/>
    </operation>
    <operation name="cholesky">
      <kernel template="cholesky_block" block="32"/>
    </operation>
    <operation name="lu">
      <kernel template="lu_panel" block="8"/>
    </operation>
    <!-- For drivers that offer only 256 KiB of local memory, and then only 32. -->
    <operation name="gemm" type="f32">
      <kernel template="gemm_cpu" block_rows="96" block_cols="264" block_depth="256"
              tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="8"/>
      <kernel template="gemm_cpu" block_rows="48" block_cols="72" block_depth="64"
              tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="4" prefetch="8"/>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="180" block_depth="192"
              tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8"/>
      <kernel template="gemm_cpu" block_rows="32" block_cols="48" block_depth="48"
              tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8"/>
    </operation>
    <operation name="gemm" type="c64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="180" block_depth="192"
              tile_rows="8" tile_cols="4" vector_width="8" panel_tiles="4" prefetch="8"/>
      <kernel template="gemm_cpu" block_rows="32" block_cols="48" block_depth="48"
              tile_rows="8" tile_cols="4" vector_width="8" panel_tiles="4" prefetch="8"/>
    </operation>
    <operation name="gemm" type="c128">
      <kernel template="gemm_cpu" block_rows="48" block_cols="128" block_depth="128"
              tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="8"/>
      <kernel template="gemm_cpu" block_rows="20" block_cols="32" block_depth="40"
              tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="8"/>
    </operation>
  </profile>
</profiles>
