<?xml version="1.0" encoding="UTF-8"?>
<profiles version="1">
  <!-- Modest kernels for GPUs without a profile of their own: at most 256 work-items. One that
       needs more than 17 KiB of local memory is followed by one that does not, and the last of each
       operation needs only 64 work-items. -->
  <profile kind="gpu">
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" group_rows="32" group_cols="8" fetch="local">
        <when transposed="true" min_m="32" min_n="32"/>
      </kernel>
      <kernel template="matrix_axpy" vector_width="4" group_rows="32" group_cols="4" fetch="interleaved">
        <when aligned="false" transposed="false" structured="false" min_m="256" min_n="32"/>
      </kernel>
      <kernel template="matrix_axpy" vector_width="4" group_rows="128" fetch="interleaved">
        <when aligned="false" structured="false" min_m="2048" min_n="2"/>
      </kernel>
      <!-- Short columns: a work-group spans several. -->
      <kernel template="matrix_axpy_linear" vector_width="4" group_size="256">
        <when max_m="4096" aligned="true"/>
      </kernel>
      <kernel template="matrix_axpy_linear" group_size="256" steps="4">
        <when max_m="4096"/>
        <when aligned="false" min_n="2"/>
      </kernel>
      <kernel template="matrix_axpy" group_rows="4" group_cols="64">
        <when max_m="4"/>
      </kernel>
      <kernel template="matrix_axpy" group_rows="16" group_cols="16">
        <when max_m="64"/>
      </kernel>
      <kernel template="matrix_axpy" group_rows="64" group_cols="4">
        <when max_m="512"/>
      </kernel>
      <kernel template="matrix_axpy" vector_width="2" group_rows="256">
        <when aligned="false"/>
      </kernel>
      <kernel template="matrix_axpy" vector_width="4" group_rows="256"/>
      <kernel template="matrix_axpy" vector_width="2" group_rows="64"/>
    </operation>
    <operation name="reduction">
      <!-- Short columns with gaps between them. -->
      <kernel template="reduction" group_rows="16" group_cols="16" unroll="2"
              split_depth="16384" split_groups="8">
        <when max_m="256" min_n="16"/>
      </kernel>
      <kernel template="reduction" vector_width="4" group_rows="32" group_cols="8" unroll="2"
              split_depth="8192" split_groups="8">
        <when max_m="4096" min_n="1024"/>
      </kernel>
      <kernel template="reduction" vector_width="4" group_rows="256" unroll="4"
              split_depth="8192" split_groups="8"/>
      <kernel template="reduction" vector_width="4" group_rows="64" unroll="4"
              split_depth="4096" split_groups="16"/>
    </operation>
    <operation name="gemv" type="f16 bf16">
      <kernel template="gemv" vector_width="8" group_rows="8" group_cols="32" unroll="4" split_depth="128" split_groups="8">
        <when transposed_a="false" revisited="false" structured="false" min_m="64" max_m="16383"/>
      </kernel>
    </operation>
    <!-- Lines of indices, where each term waits for two loads in a row. -->
    <operation name="gemv" type="i64">
      <kernel template="gemv" vector_width="4" group_rows="4" group_cols="64">
        <when transposed_a="true" revisited="false" min_m="16384" min_k="5" max_k="16"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="16" group_cols="16">
        <when transposed_a="true" revisited="false" min_m="16384" min_k="17" max_k="64"/>
      </kernel>
    </operation>
    <operation name="gemv">
      <!-- Contiguous lines that are kept in registers between passes. -->
      <kernel template="gemv" vector_width="4" group_rows="1" group_cols="128" unroll="2" kept="16" staged="true">
        <when transposed_a="true" revisited="true" aligned="false" max_k="16"/>
        <when transposed_a="true" revisited="true" max_k="8"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="64" unroll="2" kept="16">
        <when transposed_a="true" revisited="true" max_k="16"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="4" group_cols="32" unroll="2" kept="16" staged="true">
        <when transposed_a="true" revisited="true" aligned="false" max_k="44"/>
        <when transposed_a="true" revisited="true" aligned="true" max_k="64"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="16" unroll="2" kept="16" staged="true">
        <when transposed_a="true" revisited="true" aligned="false" max_k="96"/>
        <when transposed_a="true" revisited="true" aligned="true" max_k="128"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="16" group_cols="8" unroll="2" kept="16">
        <when transposed_a="true" revisited="true" aligned="false" max_k="192"/>
        <when transposed_a="true" revisited="true" aligned="true" max_k="256"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="4" unroll="2" kept="20">
        <when transposed_a="true" revisited="true" max_k="640"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="64" group_cols="2" unroll="2" kept="16">
        <when transposed_a="true" revisited="true" aligned="true" max_k="1024"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="128" group_cols="1" unroll="2" kept="16">
        <when transposed_a="true" revisited="true" max_k="2048"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="256" group_cols="1" unroll="2" kept="32">
        <when transposed_a="true" revisited="true" max_k="8192"/>
      </kernel>
      <!-- Lines enough to fill a device are shared by few work-items, which seldom have to meet. -->
      <kernel template="gemv" vector_width="4" group_rows="1" group_cols="256" unroll="2">
        <when transposed_a="true" min_m="65536" max_k="16"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="2">
        <when transposed_a="true" min_m="65536" max_k="64"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="2">
        <when transposed_a="true" min_m="16384" max_k="512"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="8" unroll="2">
        <when transposed_a="true" min_m="4096" max_k="4096"/>
      </kernel>
      <!-- Contiguous lines: the longer they are, the more work-items share one. -->
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" kept="8">
        <when transposed_a="true" max_k="16"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="2" kept="16">
        <when transposed_a="true" max_k="128"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="8" unroll="4" kept="32">
        <when transposed_a="true" max_k="1024"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="128" unroll="4" kept="32">
        <when transposed_a="true" max_k="4096"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="256" unroll="4" kept="32"
              split_depth="8192" split_groups="8">
        <when transposed_a="true"/>
      </kernel>
      <!-- Lines that lie side by side. -->
      <kernel template="gemv" vector_width="4" group_rows="128" unroll="4" kept="64">
        <when max_k="16" min_m="128"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="256" unroll="4">
        <when revisited="false" min_m="262144"/>
        <when revisited="false" aligned="false" min_m="65536"/>
      </kernel>
      <!-- Wide work-groups read whole cache lines, but are enough only where lines are split. -->
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="8" unroll="2" split_depth="128" split_groups="8">
        <when revisited="false" structured="false" aligned="false" min_m="81" min_elements="8388609"/>
        <when revisited="false" structured="false" aligned="false" min_m="81" max_m="2047" min_k="8192"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="8" unroll="4" split_depth="256" split_groups="16">
        <when revisited="false" structured="false" aligned="true" min_m="1024" max_m="16383" min_elements="8388609"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="64" group_cols="4" unroll="4" split_depth="256" split_groups="8">
        <when revisited="false" min_m="16384"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="4" unroll="2" kept="64">
        <when revisited="true" max_k="64" min_m="16384"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="2" kept="64">
        <when revisited="true" max_k="512"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4" kept="32"
              split_depth="4096" split_groups="8">
        <when max_m="8"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="16" group_cols="16" unroll="4"
              split_depth="256" split_groups="8">
        <when revisited="false" structured="false" aligned="false" min_m="25" max_m="80" min_k="8192"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4"
              split_depth="2048" split_groups="4">
        <when revisited="false" aligned="true" min_m="256" max_m="3071" min_k="512" max_k="12288"/>
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="4" kept="32"
              split_depth="512" split_groups="8"/>
      <kernel template="gemv" group_rows="16" group_cols="4" unroll="4"
              split_depth="512" split_groups="16"/>
    </operation>
    <operation name="spmv" type="f64 c64 c128">
      <kernel template="spmv" group_size="128" chunk_blocks="2" unit_groups="4096">
        <when reduced="false"/>
      </kernel>
    </operation>
    <operation name="spmv">
      <kernel template="spmv" group_size="128" chunk_blocks="3" unit_groups="16">
        <when reduced="true"/>
      </kernel>
      <kernel template="spmv" group_size="128" chunk_blocks="3" unit_groups="4096"/>
    </operation>
    <operation name="spmm">
      <kernel template="spmm" group_size="128" lanes="32" team_entries="32"/>
    </operation>
    <operation name="gemm_thin">
      <unfused>
        <when min_n="17"/>
      </unfused>
      <kernel template="gemm_thin" lanes="64" lines="4" tile="4" block_cols="8" merge_depth="2048" busy_groups="2">
        <when transposed="true" max_n="8"/>
      </kernel>
      <kernel template="gemm_thin" lanes="32" lines="8" unroll="4" merge_depth="512" busy_groups="4">
        <when max_n="4"/>
      </kernel>
      <kernel template="gemm_thin" lanes="32" lines="4" tile="2" unroll="2" block_cols="16" merge_depth="2048" busy_groups="4"/>
    </operation>
    <operation name="gemm_gemm">
      <unfused>
        <when min_m="5" min_n="65"/>
        <when min_m="5" max_k="1023"/>
      </unfused>
      <kernel template="gemm_gemm" group_keys="64" tile_keys="1" block_cols="128" split_keys="512" split_groups="8">
        <when max_m="4"/>
      </kernel>
      <kernel template="gemm_gemm" group_rows="16" group_keys="4" tile_keys="8" block_cols="64" split_keys="256" split_groups="4">
        <when max_m="64"/>
      </kernel>
      <kernel template="gemm_gemm" group_rows="128" tile_rows="4" tile_keys="16" block_cols="16" split_keys="256" split_groups="8">
        <when max_n="16"/>
      </kernel>
      <kernel template="gemm_gemm" group_rows="64" tile_rows="2" tile_keys="16" block_cols="128" split_keys="256" split_groups="4"/>
    </operation>
    <operation name="pairwise">
      <kernel template="pairwise" group_rows="8" group_cols="32" tile_rows="2" tile_cols="4"
              split_depth="256" split_groups="4">
        <when max_m="16"/>
      </kernel>
      <kernel template="pairwise" group_rows="32" group_cols="4" tile_rows="4" tile_cols="4"
              split_depth="256" split_groups="4">
        <when max_n="16"/>
      </kernel>
      <kernel template="pairwise" group_rows="16" group_cols="8" tile_rows="2" tile_cols="4"
              split_depth="128" split_groups="4">
        <when max_elements="500000"/>
      </kernel>
      <kernel template="pairwise" group_rows="16" group_cols="16" tile_rows="4" tile_cols="4"
              vector_width="4" block_depth="32">
        <when min_k="128"/>
      </kernel>
      <kernel template="pairwise" group_rows="16" group_cols="8" tile_rows="4" tile_cols="4"
              block_depth="32"/>
    </operation>
    <operation name="sum_rows_by">
      <kernel template="row_groups" group_size="64" split_depth="64"/>
    </operation>
    <operation name="scan">
      <kernel template="scan" group_lines="256" lanes="1" item_terms="4" split_groups="8">
        <when max_m="4"/>
        <when transposed="true" max_m="64" min_n="4096"/>
      </kernel>
      <kernel template="scan" group_lines="4" lanes="64" item_terms="8" split_groups="8">
        <when transposed="true" max_n="12"/>
      </kernel>
      <kernel template="scan" group_lines="32" lanes="4" item_terms="16" split_groups="8">
        <when reduced="true" transposed="false" min_m="33" max_m="640" min_n="8192"/>
      </kernel>
      <kernel template="scan" group_lines="32" lanes="4" item_terms="8" split_groups="8">
        <when transposed="false" min_m="17" max_m="64" min_n="1024"/>
      </kernel>
      <kernel template="scan" group_lines="32" lanes="8" item_terms="8" split_groups="8">
        <when transposed="true"/>
        <when min_m="17" max_m="64"/>
        <when min_m="65" max_m="192" min_n="1024"/>
      </kernel>
      <kernel template="scan" group_lines="64" lanes="4" item_terms="4" split_groups="8">
        <when max_m="16"/>
      </kernel>
      <kernel template="scan" group_lines="8" lanes="32" item_terms="8" split_groups="8">
        <when max_m="1024" min_n="64"/>
      </kernel>
      <kernel template="scan" group_lines="1" lanes="256" item_terms="8" split_groups="8"/>
    </operation>
    <operation name="compress">
      <kernel template="compress" group_size="256" item_flags="8" split_groups="8"/>
    </operation>
    <operation name="sort">
      <kernel template="merge_sort" group_size="128" item_keys="5">
        <when max_m="160"/>
      </kernel>
      <kernel template="merge_sort" group_size="256" item_keys="9">
        <when max_m="2304"/>
      </kernel>
      <kernel template="merge_sort" group_size="256" item_keys="17"/>
    </operation>
    <operation name="radix_pass">
      <kernel template="radix_pass" group_size="256" item_keys="8" split_groups="1024"/>
      <kernel template="radix_pass" group_size="128" item_keys="12" split_groups="1024"/>
    </operation>
    <operation name="top_k">
      <kernel template="radix_select" group_size="256" item_keys="8"/>
    </operation>
    <operation name="searchsorted">
      <kernel template="bisection" group_size="256" item_values="2"/>
    </operation>
    <operation name="combine_runs">
      <kernel template="combine_runs" group_size="128"/>
    </operation>
    <operation name="put_rows">
      <kernel template="gather_rows" group_size="128" item_rows="4" item_cols="4" sort_size="256"/>
      <kernel template="scatter" group_size="256" local_sums="2048" split_groups="4"/>
    </operation>
    <operation name="symv" type="f32">
      <kernel template="symv" block="64" vector_width="4" group_rows="16" group_cols="8" streams="8"/>
    </operation>
    <operation name="symv">
      <kernel template="symv" block="64" group_rows="8" group_cols="8" streams="2"/>
    </operation>
    <operation name="symm">
      <expanded><when min_m="1024" min_n="1024"/></expanded>
    </operation>
    <!-- Small matrices, and batches of them. -->
    <operation name="trsv">
      <kernel template="trsv_direct" group_size="64" lanes="4">
        <when max_m="4" />
      </kernel>
      <kernel template="trsv_direct" group_size="64" lanes="8">
        <when max_m="8" />
      </kernel>
      <kernel template="trsv_direct" group_size="64" lanes="16">
        <when max_m="16" />
      </kernel>
      <kernel template="trsv_direct" group_size="64" lanes="32">
        <when max_m="32" />
      </kernel>
      <kernel template="trsv_direct" group_size="64" lanes="64">
        <when max_m="64" />
      </kernel>
      <kernel template="trsv_direct" group_size="128" lanes="128">
        <when max_m="128" />
      </kernel>
    </operation>
    <operation name="trsm">
      <kernel template="trsm_direct" block="4" group_size="64" lanes="4">
        <when max_m="4" />
      </kernel>
      <kernel template="trsm_direct" block="8" group_size="64" lanes="8">
        <when max_m="8" />
      </kernel>
      <kernel template="trsm_direct" block="16" group_size="64" lanes="16">
        <when max_m="16" />
      </kernel>
      <kernel template="trsm_direct" block="32" group_size="64" lanes="32">
        <when max_m="32" />
      </kernel>
    </operation>
    <operation name="cholesky">
      <kernel template="cholesky_panel" block="4" group_size="64" item_rows="4" lanes="1">
        <when max_m="4" min_elements="17" />
      </kernel>
      <kernel template="cholesky_panel" block="8" group_size="64" item_rows="1" lanes="8" depth="2">
        <when max_m="8" min_elements="65" />
      </kernel>
      <kernel template="cholesky_panel" block="16" group_size="64" item_rows="1" lanes="16" depth="2">
        <when max_m="16" min_elements="257" />
      </kernel>
      <kernel template="cholesky_panel" block="32" group_size="64" item_rows="1" lanes="32" depth="2">
        <when max_m="32" min_elements="1025" />
      </kernel>
      <kernel template="cholesky_panel" block="32" group_size="128" depth="2" />
    </operation>
    <operation name="lu">
      <kernel template="lu_panel" block="4" group_size="64" item_rows="4" lanes="1">
        <when max_m="4" min_elements="17" />
      </kernel>
      <kernel template="lu_panel" block="8" group_size="64" item_rows="1" lanes="8">
        <when max_m="8" min_elements="65" />
      </kernel>
      <kernel template="lu_panel" block="16" group_size="64" item_rows="1" lanes="16">
        <when max_m="16" min_elements="257" />
      </kernel>
      <kernel template="lu_panel" block="32" group_size="64" item_rows="1" lanes="32">
        <when max_m="32" min_elements="1025" />
      </kernel>
      <kernel template="lu_panel" block="32" group_size="256" item_rows="1">
        <when max_m="256" />
      </kernel>
      <kernel template="lu_panel" block="16" group_size="256" item_rows="2" />
    </operation>
    <operation name="qr">
      <kernel template="qr_panel" block="4" group_size="64" item_rows="4">
        <when max_m="4" min_elements="17" />
      </kernel>
      <kernel template="qr_panel" block="8" group_size="64" item_rows="8">
        <when max_m="8" min_elements="65" />
      </kernel>
      <kernel template="qr_panel" block="16" group_size="64" item_rows="16">
        <when max_m="16" min_elements="257" />
      </kernel>
      <kernel template="qr_panel" block="32" group_size="64" item_rows="32">
        <when max_m="32" min_elements="1025" />
      </kernel>
      <kernel template="qr_panel" block="16" group_size="256" slices="16" item_rows="32" />
    </operation>
    <operation name="qr_iteration">
      <kernel template="qr_iteration" leaf="8" group_size="64" vector_width="4" item_vectors="2">
        <when max_m="8" max_n="1" min_elements="9" />
      </kernel>
      <kernel template="qr_iteration" leaf="16" group_size="64" vector_width="4">
        <when min_elements="16384" />
      </kernel>
      <kernel template="qr_iteration" leaf="16" group_size="32" />
    </operation>
    <operation name="secular">
      <kernel template="secular" group_size="32" vector_width="4" />
    </operation>
    <operation name="condense">
      <kernel template="condense" block="8" group_size="64" lanes="4" vector_width="2">
        <when max_m="8" />
      </kernel>
      <kernel template="condense" block="8" group_size="64" lanes="8" vector_width="4">
        <when max_m="32" />
      </kernel>
      <kernel template="condense" block="8" group_size="128" slices="8" vector_width="2">
        <when max_m="160" />
      </kernel>
      <kernel template="condense" block="32" group_size="256" slices="32" vector_width="2" least_shared="160" unit_groups="4" />
    </operation>
    <!-- Other operations. -->
    <operation name="trsv" type="f32">
      <kernel template="trsv" block="64" lanes="4" chunk_rows="8192" wave_blocks="2">
        <when min_m="129"/>
      </kernel>
    </operation>
    <operation name="trsv" type="f32 f64 c64">
      <kernel template="trsv" block="32" lanes="8" chunk_rows="8192" wave_blocks="2"/>
      <kernel template="trsv" block="32" lanes="2" chunk_rows="256"/>
    </operation>
    <operation name="trsm" type="f32">
      <kernel template="trsm" block="32" block_cols="32" tile_rows="4" tile_cols="2" store="buffer"
              chunk_rows="256"/>
    </operation>
    <operation name="trsm" type="f32 f64 c64">
      <kernel template="trsm" block="32" block_cols="16" tile_rows="2" tile_cols="4" store="buffer"
              chunk_rows="256"/>
    </operation>
    <operation name="gemm">
      <kernel template="gemm_direct" group_size="128" tile_cols="2" unroll="4">
        <when max_m="4" max_k="16"/>
      </kernel>
      <kernel template="gemm_direct" group_size="128" tile_rows="2" tile_cols="2" unroll="2">
        <when max_m="8" max_k="16"/>
      </kernel>
      <kernel template="gemm_direct" group_size="128" tile_rows="2" tile_cols="4" unroll="4">
        <when max_m="15" max_k="15"/>
        <when max_k="4"/>
      </kernel>
    </operation>
    <operation name="gemm" type="f32">
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="8" fetch_depth="8"
              split_depth="256" split_groups="4">
        <when max_elements="65536" min_k="2048"/>
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="8" fetch_depth="8">
        <when max_elements="262144"/>
        <when max_m="32"/>
        <when max_n="32"/>
      </kernel>
      <kernel template="gemm" block_rows="96" block_cols="64" block_depth="16"
              tile_rows="12" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8">
        <when reduced="false" aligned="false" transposed_a="true" transposed_b="true" min_elements="1000000"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="16"
              tile_rows="8" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="16" split_depth="128">
        <when reduced="false" min_elements="1000000"/>
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="8"
              tile_rows="8" tile_cols="8" vector_width="4" lane_rows="8" fetch_depth="8"
              panel_blocks="8">
        <when min_elements="2000000"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16"
              tile_rows="8" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16"
              panel_blocks="8">
        <when reduced="false"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="8" fetch_depth="8"
              panel_blocks="8"/>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="8"
              tile_rows="4" tile_cols="4" vector_width="4" lane_rows="8" fetch_depth="8"
              panel_blocks="8"/>
    </operation>
    <operation name="gemm" type="f64 c64">
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8"
              split_depth="256" split_groups="4">
        <when max_elements="65536" min_k="2048"/>
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16"
              tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8">
        <when max_elements="262144"/>
        <when max_m="32"/>
        <when max_n="32"/>
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8"
              tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8"
              panel_blocks="8"/>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="8"
              tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8"
              panel_blocks="8"/>
    </operation>
    <operation name="gemm" type="c128">
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="8"
              tile_rows="2" tile_cols="2" lane_rows="8" fetch_depth="8"
              split_depth="256" split_groups="4">
        <when max_elements="65536" min_k="2048"/>
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="8"
              tile_rows="4" tile_cols="4" lane_rows="8" fetch_depth="8" panel_blocks="8"/>
    </operation>
  </profile>
</profiles>
