<?xml version="1.0"?>
<profiles version="1">
  <!-- Measured on an H100 80GB HBM3 with driver 580. What is not here is as for any GPU. -->
  <profile vendor="nvidia" architecture="sm_90">
    <operation name="gemm">
      <kernel template="gemm_direct" group_size="128" tile_cols="2" unroll="4">
        <when max_m="4" max_k="16" />
      </kernel>
      <kernel template="gemm_direct" group_size="128" tile_rows="2" tile_cols="2" unroll="2">
        <when max_m="8" max_k="16" />
      </kernel>
      <kernel template="gemm_direct" group_size="128" tile_rows="2" tile_cols="4" unroll="4">
        <when max_m="15" max_k="15" />
        <when max_k="4" />
      </kernel>
    </operation>
    <operation name="gemm" type="f32">
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="32" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" split_depth="64" split_groups="4">
        <when reduced="false" min_m="17" max_m="96" min_n="17" max_n="96" max_elements="9216" min_k="8192" />
      </kernel>
      <!-- Here the stores, and the work before them, take as long as the sums. Small tiles overlap the two. -->
      <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8">
        <when aligned="false" reduced="false" structured="false" min_m="1024" min_n="1024" max_k="48" />
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16" tile_rows="8" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8">
        <when aligned="false" reduced="false" structured="false" min_m="1024" min_n="1024" max_k="128" />
      </kernel>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_mma" block_rows="64" block_cols="32" block_depth="16" tile_rows="32" tile_cols="16" stages="4" wide_steps="true" panel_blocks="16" split_depth="128" split_groups="4">
        <when min_m="24" max_m="128" min_n="24" max_n="128" max_elements="16384" min_k="8192" />
      </kernel>
    </operation>
    <!-- Tensor cores would need a copy of the matrix, which costs more than a few columns do. -->
    <operation name="gemm" type="f16 bf16">
      <kernel template="gemm" block_rows="256" block_cols="8" block_depth="8" tile_rows="4" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="8" panel_blocks="8" split_depth="64" split_groups="8">
        <when aligned="false" reduced="false" transposed_a="false" min_m="256" max_n="8" min_k="1024" />
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="16" block_depth="16" tile_rows="4" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" split_depth="64" split_groups="8">
        <when aligned="false" reduced="false" transposed_a="false" min_m="256" max_n="16" min_k="1024" />
      </kernel>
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
    <operation name="trsm" type="f32 f64 c64">
      <kernel template="trsm_direct" block="64" group_size="64" lanes="64">
        <when max_m="64" />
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
    </operation>
    <operation name="cholesky" type="f32 f64 c64">
      <kernel template="cholesky_panel" block="64" group_size="64" depth="4">
        <when max_m="64" min_elements="4097" />
      </kernel>
      <kernel template="cholesky_panel" block="64" group_size="128" depth="4" />
    </operation>
    <operation name="cholesky" type="c128">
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
      <kernel template="lu_panel" block="32" group_size="32" item_rows="1" by_warps="true">
        <when max_m="32" min_elements="1025" />
      </kernel>
    </operation>
    <operation name="lu" type="f32">
      <kernel template="lu_panel" block="128" group_size="128" item_rows="1">
        <when max_m="128" min_m="65" min_elements="16385" />
      </kernel>
    </operation>
    <operation name="lu" type="f32 f64 c64">
      <kernel template="lu_panel" block="64" group_size="64" item_rows="1" by_warps="true">
        <when max_m="64" min_elements="4097" />
      </kernel>
      <kernel template="lu_panel" block="64" group_size="128" item_rows="1" by_warps="true">
        <when max_m="128" min_elements="16385" />
      </kernel>
      <kernel template="lu_panel" block="64" group_size="256" item_rows="1" peeled_cols="4096" by_ticket="true" by_warps="true" />
    </operation>
    <operation name="lu" type="c128">
      <kernel template="lu_panel" block="32" group_size="256" item_rows="1" peeled_cols="4096" by_ticket="true" by_warps="true" />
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
      <kernel template="qr_panel" block="32" group_size="128" slices="4" item_rows="32">
        <when max_m="128" min_elements="16385" />
      </kernel>
    </operation>
    <operation name="qr" type="f32 f64 c64">
      <kernel template="qr_panel" block="32" group_size="256" slices="8" item_rows="64" by_ticket="true" />
    </operation>
    <operation name="qr" type="c128">
      <kernel template="qr_panel" block="16" group_size="256" slices="16" item_rows="32" by_ticket="true" />
    </operation>
    <!-- Other operations. -->
    <operation name="trsm" type="f64">
      <measured reach="2">
        <kernel template="trsm_mma" block="32" block_cols="32" chunk_rows="512" />
        <kernel template="trsm" block="32" block_cols="2" tile_rows="1" tile_cols="1" lanes="4" store="none" by_ticket="true" chunk_rows="0" />
        <kernel template="trsm_mma" block="16" block_cols="32" chunk_rows="128" />
        <kernel template="trsm" block="32" block_cols="8" tile_rows="1" tile_cols="4" lanes="4" store="none" by_ticket="true" chunk_rows="0" />
        <kernel template="trsm" block="32" block_cols="8" tile_rows="1" tile_cols="2" lanes="4" store="none" by_ticket="true" chunk_rows="0" />
        <shape m="2880" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="2880" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="2880" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="2880" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="2880" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="128" n="2880" aligned="true" transposed="true" structured="true" microseconds="19.6 69.2 19.7 36.8 56.0" />
        <shape m="64" n="64" elements="2949120" aligned="true" structured="true" microseconds="76.9 525 42.8 251 421" />
        <shape m="1536" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="768" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="384" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="256" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="128" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="1344" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="576" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="192" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="64" n="2880" aligned="true" structured="true" microseconds="993 10506 1112 3958 7561" />
        <shape m="1536" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="768" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="384" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="256" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="128" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="1344" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="576" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="192" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="64" n="64" aligned="true" structured="true" microseconds="568 325 655 340 305" />
        <shape m="1344" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="576" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="192" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="384" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="128" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="256" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="768" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="1536" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="64" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="1012 15174 1107 4242 8390" />
        <shape m="1536" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="768" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="384" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="256" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="128" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="1344" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="576" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="192" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="64" n="8" aligned="true" structured="true" microseconds="554 258 636 307 299" />
        <shape m="1536" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="768" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="384" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="256" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="128" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="1344" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="576" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="192" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
        <shape m="64" n="360" aligned="true" structured="true" microseconds="615 1230 709 576 883" />
      </measured>
    </operation>
    <operation name="gemm" type="f32" precision="tf32">
      <measured reach="2" compute_units="132">
        <when reduced="false" />
        <kernel template="gemm_wgmma" block_rows="128" block_cols="128" stages="4" vector_width="4" panel_blocks="16" split_depth="0" />
        <kernel template="gemm" block_rows="32" block_cols="16" block_depth="32" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm_wgmma" block_rows="256" block_cols="128" stages="4" vector_width="4" panel_blocks="16" split_depth="0" />
        <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="23.6 93.5 29.2 62.0" />
        <shape m="4096" n="4096" k="4096" aligned="true" microseconds="359 6302 334 3715" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="23.5 5.76 23.6 8.19" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="23.9 115 29.0 69.6" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="23.5 99.5 29.4 60.8" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="77.7 810 76.1 470" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="83.0 33.8 94.6 23.5" />
        <shape m="1023" n="1023" k="1023" microseconds="32.5 114 44.3 74.4" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="23.9 111 28.6 64.7" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" microseconds="364 6852 336 3993" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_b="true" microseconds="340 6229 318 3448" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="352 6806 331 3747" />
        <shape m="4095" n="4095" k="4095" microseconds="464 6629 421 4076" />
        <shape m="512" n="81" k="223" microseconds="25.1 6.01 25.0 7.74" />
      </measured>
    </operation>
    <operation name="gemm" type="f32" precision="split">
      <measured reach="2" compute_units="132">
        <when reduced="false" />
        <kernel template="gemm_wgmma" block_rows="128" block_cols="64" stages="6" vector_width="4" panel_blocks="8" split_depth="0" />
        <kernel template="gemm" block_rows="64" block_cols="16" block_depth="32" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="128" split_groups="4" />
        <kernel template="gemm" block_rows="16" block_cols="16" block_depth="32" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm_wgmma" block_rows="128" block_cols="128" stages="6" vector_width="4" panel_blocks="8" split_depth="0" />
        <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="27.2 71.1 129 33.3 62.3" />
        <shape m="4096" n="4096" k="4096" aligned="true" microseconds="759 4240 7723 705 3624" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="24.9 12.6 6.07 24.9 8.27" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="27.0 84.2 129 33.1 68.9" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="27.0 69.6 130 33.0 60.6" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="125 553 956 120 477" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="93.0 28.3 39.9 95.3 23.3" />
        <shape m="1023" n="1023" k="1023" microseconds="35.9 78.7 138 43.2 73.6" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="26.2 83.1 129 32.8 65.1" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" microseconds="765 4985 7810 709 3971" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_b="true" microseconds="766 4174 7830 711 3548" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="767 5002 7843 711 3803" />
        <shape m="4095" n="4095" k="4095" microseconds="972 4615 8114 789 4127" />
        <shape m="512" n="81" k="223" microseconds="23.8 6.68 5.80 21.8 6.64" />
        <shape m="64" n="1664" k="1536" aligned="true" microseconds="30.7 18.4 29.4 41.3 34.2" />
        <shape m="4096" n="12" k="10752" aligned="true" microseconds="291 67.0 190 338 343" />
      </measured>
    </operation>
    <operation name="trsm" type="c128">
      <measured reach="2">
        <kernel template="trsm" block="32" block_cols="16" tile_rows="2" tile_cols="2" lanes="1" store="buffer" by_ticket="false" chunk_rows="256" />
        <kernel template="trsm" block="32" block_cols="8" tile_rows="2" tile_cols="2" lanes="4" store="none" by_ticket="true" chunk_rows="0" />
        <shape m="2048" n="2048" aligned="true" structured="true" microseconds="2242 4573" />
        <shape m="2048" n="64" aligned="true" structured="true" microseconds="1156 389" />
        <shape m="2048" n="2048" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2089 3810" />
        <shape m="1024" n="2048" aligned="true" structured="true" microseconds="2242 4573" />
        <shape m="512" n="2048" aligned="true" structured="true" microseconds="2242 4573" />
        <shape m="256" n="2048" aligned="true" structured="true" microseconds="2242 4573" />
        <shape m="1024" n="2048" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2089 3810" />
        <shape m="512" n="2048" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2089 3810" />
        <shape m="256" n="2048" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2089 3810" />
      </measured>
    </operation>
    <operation name="trsm" type="c64">
      <measured reach="2">
        <kernel template="trsm" block="32" block_cols="8" tile_rows="2" tile_cols="2" lanes="4" store="none" by_ticket="true" chunk_rows="0" />
        <kernel template="trsm" block="32" block_cols="32" tile_rows="2" tile_cols="4" lanes="2" store="buffer" by_ticket="false" chunk_rows="256" />
        <shape m="2880" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="2880" n="64" aligned="true" structured="true" microseconds="352 1156" />
        <shape m="2880" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="1536" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="768" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="384" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="256" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="128" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="1344" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="576" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="192" n="2880" aligned="true" structured="true" microseconds="5478 3090" />
        <shape m="1344" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="576" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="192" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="384" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="128" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="256" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="768" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
        <shape m="1536" n="2880" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="5906 3451" />
      </measured>
    </operation>
    <operation name="trsm" type="f32">
      <measured reach="2">
        <when max_n="1024" />
        <when min_n="2560" />
        <kernel template="trsm" block="64" block_cols="16" tile_rows="4" tile_cols="2" lanes="2" store="buffer" by_ticket="true" chunk_rows="1024" />
        <kernel template="trsm" block="32" block_cols="32" tile_rows="4" tile_cols="4" lanes="1" store="none" by_ticket="false" chunk_rows="0" />
        <kernel template="trsm" block="64" block_cols="4" tile_rows="4" tile_cols="1" lanes="4" store="none" by_ticket="true" chunk_rows="0" />
        <kernel template="trsm" block="64" block_cols="32" tile_rows="4" tile_cols="4" lanes="1" store="buffer" by_ticket="false" chunk_rows="512" />
        <shape m="4096" n="4096" aligned="true" structured="true" microseconds="2403 7857 8710 2114" />
        <shape m="4096" n="64" aligned="true" structured="true" microseconds="463 7790 347 855" />
        <shape m="4096" n="4096" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2443 7471 9742 2118" />
        <shape m="4096" n="8" aligned="true" structured="true" microseconds="426 7722 281 720" />
        <shape m="4096" n="512" aligned="true" structured="true" microseconds="672 7775 1140 1046" />
        <shape m="128" n="4096" aligned="true" transposed="true" structured="true" microseconds="29.1 26.8 58.7 24.8" />
        <shape m="64" n="64" elements="4194304" aligned="true" structured="true" microseconds="132 56.2 288 95.9" />
        <shape m="2048" n="4096" aligned="true" structured="true" microseconds="2403 7857 8710 2114" />
        <shape m="1024" n="4096" aligned="true" structured="true" microseconds="2403 7857 8710 2114" />
        <shape m="512" n="4096" aligned="true" structured="true" microseconds="2403 7857 8710 2114" />
        <shape m="2048" n="4096" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2443 7471 9742 2118" />
        <shape m="1024" n="4096" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2443 7471 9742 2118" />
        <shape m="512" n="4096" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="2443 7471 9742 2118" />
        <shape m="2048" n="512" aligned="true" structured="true" microseconds="672 7775 1140 1046" />
        <shape m="1024" n="512" aligned="true" structured="true" microseconds="672 7775 1140 1046" />
      </measured>
    </operation>
    <operation name="trsv" type="c128">
      <measured reach="2">
        <kernel template="trsv" block="32" lanes="8" by_ticket="true" chunk_rows="0" />
        <shape m="4096" n="1" aligned="true" structured="true" microseconds="414" />
        <shape m="4096" n="1" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="421" />
        <shape m="512" n="1" aligned="true" structured="true" microseconds="58.6" />
      </measured>
    </operation>
    <operation name="trsv" type="f64">
      <measured reach="2">
        <kernel template="trsv" block="48" lanes="6" by_ticket="true" chunk_rows="0" />
        <shape m="5760" n="1" aligned="true" structured="true" microseconds="471" />
        <shape m="5760" n="1" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="412" />
        <shape m="720" n="1" aligned="true" structured="true" microseconds="55.6" />
      </measured>
    </operation>
    <operation name="trsv" type="c64">
      <measured reach="2">
        <kernel template="trsv" block="48" lanes="6" by_ticket="true" chunk_rows="0" />
        <shape m="5760" n="1" aligned="true" structured="true" microseconds="475" />
        <shape m="5760" n="1" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="489" />
      </measured>
    </operation>
    <operation name="trsv" type="f32">
      <measured reach="2">
        <kernel template="trsv" block="64" lanes="8" by_ticket="true" chunk_rows="0" />
        <shape m="8192" n="1" aligned="true" structured="true" microseconds="418" />
        <shape m="8192" n="1" aligned="true" transposed="true" transposed_a="true" structured="true" microseconds="421" />
        <shape m="1024" n="1" aligned="true" structured="true" microseconds="56.4" />
      </measured>
    </operation>
    <operation name="symv" type="c128">
      <measured reach="2">
        <kernel template="symv" block="32" vector_width="2" group_rows="16" group_cols="8" streams="2" />
        <shape m="4096" n="1" aligned="true" transposed="true" structured="true" microseconds="65.9" />
        <shape m="512" n="1" aligned="true" transposed="true" structured="true" microseconds="12.7" />
      </measured>
    </operation>
    <operation name="symv" type="f64">
      <measured reach="2">
        <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="8" streams="4" />
        <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="8" streams="2" />
        <shape m="5760" n="1" aligned="true" transposed="true" structured="true" microseconds="68.3 65.9" />
        <shape m="720" n="1" aligned="true" transposed="true" structured="true" microseconds="12.1 13.4" />
      </measured>
    </operation>
    <operation name="symv" type="c64">
      <measured reach="2">
        <kernel template="symv" block="32" vector_width="2" group_rows="16" group_cols="8" streams="2" />
        <shape m="5760" n="1" aligned="true" transposed="true" structured="true" microseconds="70.2" />
        <shape m="720" n="1" aligned="true" transposed="true" structured="true" microseconds="3.64" />
      </measured>
    </operation>
    <operation name="symv" type="f32">
      <measured reach="2">
        <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="16" streams="8" />
        <shape m="8192" n="1" aligned="true" transposed="true" structured="true" microseconds="59.2" />
        <shape m="1024" n="1" aligned="true" transposed="true" structured="true" microseconds="11.9" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="c128">
      <measured reach="2">
        <kernel template="row_groups" group_size="32" item_cols="1" split_depth="256" />
        <shape m="61" n="64" microseconds="262" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="251" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="f64">
      <measured reach="2">
        <kernel template="row_groups" group_size="32" item_cols="1" split_depth="256" />
        <shape m="61" n="64" microseconds="257" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="259" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="c64">
      <measured reach="2">
        <kernel template="row_groups" group_size="32" item_cols="1" split_depth="256" />
        <shape m="61" n="64" microseconds="258" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="248" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="f32">
      <measured reach="2">
        <kernel template="row_groups" group_size="64" item_cols="1" split_depth="64" />
        <shape m="61" n="64" microseconds="290" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="278" />
      </measured>
    </operation>
    <operation name="gemv" type="c128">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="4" kept="32" split_depth="512" split_groups="8" />
        <kernel template="gemv" vector_width="2" group_rows="64" group_cols="1" unroll="2" kept="32" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4" kept="0" split_depth="2048" split_groups="2" />
        <kernel template="gemv" vector_width="4" group_rows="256" group_cols="1" unroll="4" kept="32" split_depth="8192" split_groups="8" />
        <kernel template="gemv" vector_width="2" group_rows="8" group_cols="2" unroll="2" kept="0" split_depth="0" split_groups="8" />
        <kernel template="gemv" vector_width="2" group_rows="128" group_cols="1" unroll="4" kept="32" split_depth="4096" split_groups="1" />
        <shape m="4096" n="1" k="4096" elements="16777216" aligned="true" microseconds="101 1054 95.1 2100 524 1693" />
        <shape m="4096" n="1" k="4096" elements="16777216" aligned="true" transposed_a="true" microseconds="112 95.2 341 103 109 92.4" />
        <shape m="1024" n="1" k="1024" elements="1048576" aligned="true" microseconds="13.7 126 6.83 306 57.5 184" />
        <shape m="1024" n="1" k="1024" elements="1048576" aligned="true" transposed_a="true" microseconds="20.9 5.79 45.2 9.73 9.32 5.83" />
        <shape m="262144" n="1" k="64" elements="16777216" aligned="true" microseconds="171 92.7 300 94.5 96.1 93.6" />
        <shape m="262144" n="1" k="64" elements="16777216" aligned="true" transposed_a="true" microseconds="109 162 102 1131 95.6 272" />
        <shape m="64" n="1" k="262144" elements="16777216" aligned="true" microseconds="110 63335 97.2 3903 33067 1750" />
        <shape m="64" n="1" k="262144" elements="16777216" aligned="true" transposed_a="true" microseconds="119 530 187 104 4267 239" />
        <shape m="16384" n="1" k="512" elements="8388608" aligned="true" microseconds="54.6 137 62.3 277 83.4 225" />
        <shape m="16384" n="1" k="512" elements="8388608" aligned="true" transposed_a="true" microseconds="54.0 48.5 62.7 95.2 51.7 49.1" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" microseconds="8.62 49.2 5.13 132 28.8 67.2" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" transposed_a="true" microseconds="11.4 5.30 25.1 5.59 6.84 5.69" />
      </measured>
    </operation>
    <operation name="gemv" type="f64">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="4" kept="32" split_depth="512" split_groups="8" />
        <kernel template="gemv" vector_width="4" group_rows="64" group_cols="1" unroll="4" kept="16" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="64" unroll="4" kept="0" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4" kept="0" split_depth="2048" split_groups="4" />
        <kernel template="gemv" vector_width="4" group_rows="256" group_cols="2" unroll="4" kept="32" split_depth="8192" split_groups="8" />
        <kernel template="gemv" vector_width="4" group_rows="4" group_cols="32" unroll="4" kept="32" split_depth="512" split_groups="8" />
        <shape m="5760" n="1" k="5760" elements="33177600" aligned="true" microseconds="117 1839 92.2 116 903 108" />
        <shape m="5760" n="1" k="5760" elements="33177600" aligned="true" transposed_a="true" microseconds="106 91.5 108 318 93.9 162" />
        <shape m="1440" n="1" k="1440" elements="2073600" aligned="true" microseconds="12.1 205 7.71 6.69 90.4 9.93" />
        <shape m="1440" n="1" k="1440" elements="2073600" aligned="true" transposed_a="true" microseconds="10.9 5.93 15.5 37.1 7.35 17.0" />
        <shape m="524288" n="1" k="64" elements="33554432" aligned="true" microseconds="110 92.1 118 183 94.2 102" />
        <shape m="524288" n="1" k="64" elements="33554432" aligned="true" transposed_a="true" microseconds="96.1 321 98.2 106 1091 95.1" />
        <shape m="64" n="1" k="524288" elements="33554432" aligned="true" microseconds="99.8 164581 2753 103 1310 96.7" />
        <shape m="64" n="1" k="524288" elements="33554432" aligned="true" transposed_a="true" microseconds="109 709 6476 174 101 118" />
        <shape m="32768" n="1" k="512" elements="16777216" aligned="true" microseconds="52.3 182 51.9 55.3 97.5 50.9" />
        <shape m="32768" n="1" k="512" elements="16777216" aligned="true" transposed_a="true" microseconds="51.2 50.3 52.0 67.3 87.5 54.6" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" microseconds="5.93 62.1 5.13 5.35 31.0 5.35" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" transposed_a="true" microseconds="5.58 5.07 7.30 15.1 5.29 7.07" />
      </measured>
    </operation>
    <operation name="gemv" type="c64">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="4" kept="32" split_depth="512" split_groups="8" />
        <kernel template="gemv" vector_width="4" group_rows="64" group_cols="2" unroll="8" kept="32" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4" kept="16" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="64" unroll="4" kept="0" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="256" group_cols="1" unroll="4" kept="32" split_depth="8192" split_groups="8" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="2" kept="16" split_depth="0" split_groups="1" />
        <shape m="5760" n="1" k="5760" elements="33177600" aligned="true" microseconds="117 1009 104 90.8 1463 99.2" />
        <shape m="5760" n="1" k="5760" elements="33177600" aligned="true" transposed_a="true" microseconds="112 96.9 334 110 90.9 107" />
        <shape m="1440" n="1" k="1440" elements="2073600" aligned="true" microseconds="13.0 121 7.01 8.58 188 11.0" />
        <shape m="1440" n="1" k="1440" elements="2073600" aligned="true" transposed_a="true" microseconds="12.9 6.42 42.2 16.9 8.89 11.6" />
        <shape m="524288" n="1" k="64" elements="33554432" aligned="true" microseconds="118 92.9 214 123 92.9 94.6" />
        <shape m="524288" n="1" k="64" elements="33554432" aligned="true" transposed_a="true" microseconds="101 304 107 104 1053 96.7" />
        <shape m="64" n="1" k="524288" elements="33554432" aligned="true" microseconds="99.2 95396 1891 2078 1921 4714" />
        <shape m="64" n="1" k="524288" elements="33554432" aligned="true" transposed_a="true" microseconds="107 771 28644 6772 101 5250" />
        <shape m="32768" n="1" k="512" elements="16777216" aligned="true" microseconds="51.4 108 56.7 49.6 141 49.7" />
        <shape m="32768" n="1" k="512" elements="16777216" aligned="true" transposed_a="true" microseconds="50.4 50.7 65.3 50.7 82.1 50.4" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" microseconds="6.57 46.5 5.92 6.04 53.7 5.92" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" transposed_a="true" microseconds="5.99 5.74 15.8 8.23 6.45 5.88" />
      </measured>
    </operation>
    <operation name="gemv" type="f32">
      <kernel template="gemv" vector_width="4" group_rows="4" group_cols="64" unroll="2">
        <when transposed_a="true" revisited="false" structured="false" aligned="true" min_m="65536" min_k="25" max_k="128" />
      </kernel>
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="4" kept="32" split_depth="512" split_groups="8" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="128" unroll="8" kept="0" split_depth="0" split_groups="2" />
        <kernel template="gemv" vector_width="4" group_rows="256" group_cols="1" unroll="4" kept="32" split_depth="8192" split_groups="8" />
        <kernel template="gemv" vector_width="4" group_rows="8" group_cols="32" unroll="2" kept="16" split_depth="0" split_groups="1" />
        <kernel template="gemv" vector_width="4" group_rows="32" group_cols="8" unroll="8" kept="32" split_depth="0" split_groups="1" />
        <shape m="8192" n="1" k="8192" elements="67108864" aligned="true" microseconds="121 96.2 2504 107 242" />
        <shape m="8192" n="1" k="8192" elements="67108864" aligned="true" transposed_a="true" microseconds="105 105 89.5 106 96.2" />
        <shape m="2048" n="1" k="2048" elements="4194304" aligned="true" microseconds="12.1 6.28 223 9.85 26.3" />
        <shape m="2048" n="1" k="2048" elements="4194304" aligned="true" transposed_a="true" microseconds="14.6 19.5 10.3 15.3 8.89" />
        <shape m="1048576" n="1" k="64" elements="67108864" aligned="true" microseconds="104 208 93.9 97.5 96.3" />
        <shape m="1048576" n="1" k="64" elements="67108864" aligned="true" transposed_a="true" microseconds="108 141 1422 93.7 268" />
        <shape m="64" n="1" k="1048576" elements="67108864" aligned="true" microseconds="97.4 1736 2484 7788 27976" />
        <shape m="64" n="1" k="1048576" elements="67108864" aligned="true" transposed_a="true" microseconds="107 8236 98.5 7899 1692" />
        <shape m="65536" n="1" k="512" elements="33554432" aligned="true" microseconds="48.8 55.1 167 48.9 48.4" />
        <shape m="65536" n="1" k="512" elements="33554432" aligned="true" transposed_a="true" microseconds="50.9 51.5 108 49.2 58.2" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" microseconds="7.64 7.24 86.1 7.18 11.6" />
        <shape m="512" n="1" k="512" elements="262144" aligned="true" transposed_a="true" microseconds="5.20 4.98 5.29 4.94 4.88" />
      </measured>
    </operation>
    <operation name="reduction" type="c128">
      <measured reach="2">
        <kernel template="reduction" vector_width="4" group_rows="256" group_cols="1" unroll="4" split_depth="8192" split_groups="8" />
        <kernel template="reduction" vector_width="1" group_rows="16" group_cols="16" unroll="2" split_depth="16384" split_groups="8" />
        <shape m="16777216" n="1" aligned="true" microseconds="184 855" />
        <shape m="262144" n="1" aligned="true" microseconds="11.3 168" />
        <shape m="40" n="65536" aligned="true" microseconds="259 52.1" />
      </measured>
    </operation>
    <operation name="reduction" type="f64">
      <measured reach="2">
        <kernel template="reduction" vector_width="4" group_rows="256" group_cols="1" unroll="4" split_depth="8192" split_groups="8" />
        <kernel template="reduction" vector_width="4" group_rows="16" group_cols="16" unroll="4" split_depth="16384" split_groups="8" />
        <kernel template="reduction" vector_width="4" group_rows="512" group_cols="1" unroll="4" split_depth="8192" split_groups="32" />
        <shape m="33554432" n="1" aligned="true" microseconds="193 495 179" />
        <shape m="524288" n="1" aligned="true" microseconds="11.5 36.5 11.5" />
        <shape m="40" n="131072" aligned="true" microseconds="134 38.5 345" />
      </measured>
    </operation>
    <operation name="reduction" type="c64">
      <measured reach="2">
        <kernel template="reduction" vector_width="4" group_rows="256" group_cols="1" unroll="4" split_depth="8192" split_groups="8" />
        <kernel template="reduction" vector_width="4" group_rows="16" group_cols="16" unroll="4" split_depth="16384" split_groups="8" />
        <kernel template="reduction" vector_width="4" group_rows="512" group_cols="1" unroll="4" split_depth="8192" split_groups="32" />
        <shape m="33554432" n="1" aligned="true" microseconds="183 544 178" />
        <shape m="524288" n="1" aligned="true" microseconds="11.1 40.6 11.5" />
        <shape m="40" n="131072" aligned="true" microseconds="252 39.0 367" />
      </measured>
    </operation>
    <operation name="reduction" type="f32">
      <measured reach="2">
        <kernel template="reduction" vector_width="4" group_rows="256" group_cols="1" unroll="4" split_depth="8192" split_groups="8" />
        <kernel template="reduction" vector_width="4" group_rows="16" group_cols="16" unroll="1" split_depth="16384" split_groups="8" />
        <kernel template="reduction" vector_width="4" group_rows="512" group_cols="1" unroll="4" split_depth="8192" split_groups="32" />
        <shape m="67108864" n="1" aligned="true" microseconds="184 481 179" />
        <shape m="1048576" n="1" aligned="true" microseconds="10.7 45.1 10.9" />
        <shape m="40" n="262144" aligned="true" microseconds="268 38.4 420" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="c128">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="1" group_rows="64" group_cols="4" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="1" group_rows="16" group_cols="16" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <shape m="16777216" n="1" aligned="true" microseconds="268 648" />
        <shape m="4096" n="4096" aligned="true" transposed="true" microseconds="297 276" />
        <shape m="4096" n="4096" aligned="true" microseconds="273 274" />
        <shape m="262144" n="1" aligned="true" microseconds="5.23 12.0" />
        <shape m="512" n="512" aligned="true" transposed="true" microseconds="5.56 5.60" />
        <shape m="40" n="65536" aligned="true" microseconds="45.1 45.8" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="f64">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="2" group_rows="128" group_cols="1" row_groups="0" col_groups="0" steps="4" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="1" group_rows="16" group_cols="16" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="2" group_rows="32" group_cols="8" row_groups="0" col_groups="0" steps="1" fetch="local" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="4" group_rows="256" group_cols="1" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <shape m="33554432" n="1" aligned="true" microseconds="274 1273 577 272" />
        <shape m="5760" n="5760" aligned="true" transposed="true" microseconds="369 289 273 392" />
        <shape m="5760" n="5760" microseconds="279 270 316 372" />
        <shape m="524288" n="1" aligned="true" microseconds="5.81 24.6 8.67 5.56" />
        <shape m="720" n="720" aligned="true" transposed="true" microseconds="6.93 5.36 7.08 8.26" />
        <shape m="40" n="131072" aligned="true" microseconds="50.7 47.9 55.1 91.2" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="c64">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="2" group_rows="128" group_cols="1" row_groups="0" col_groups="0" steps="4" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="1" group_rows="16" group_cols="16" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="2" group_rows="32" group_cols="8" row_groups="0" col_groups="0" steps="1" fetch="local" prefetch="0" />
        <shape m="33554432" n="1" aligned="true" microseconds="273 1265 575" />
        <shape m="5760" n="5760" aligned="true" transposed="true" microseconds="369 290 274" />
        <shape m="5760" n="5760" microseconds="280 271 351" />
        <shape m="524288" n="1" aligned="true" microseconds="5.87 23.6 9.18" />
        <shape m="720" n="720" aligned="true" transposed="true" microseconds="6.95 5.33 7.11" />
        <shape m="40" n="131072" aligned="true" microseconds="50.8 48.0 55.2" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="f32">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="2" group_rows="128" group_cols="1" row_groups="0" col_groups="0" steps="4" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="2" group_rows="32" group_cols="8" row_groups="0" col_groups="0" steps="1" fetch="local" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="4" group_rows="256" group_cols="1" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <kernel template="matrix_axpy" vector_width="1" group_rows="16" group_cols="16" row_groups="0" col_groups="0" steps="1" fetch="strided" prefetch="0" />
        <shape m="67108864" n="1" aligned="true" microseconds="271 1031 269 2524" />
        <shape m="8192" n="8192" aligned="true" transposed="true" microseconds="613 279 615 384" />
        <shape m="8192" n="8192" microseconds="275 356 274 334" />
        <shape m="1048576" n="1" aligned="true" microseconds="5.76 14.3 5.61 36.5" />
        <shape m="1024" n="1024" aligned="true" transposed="true" microseconds="10.1 5.42 10.5 5.56" />
        <shape m="40" n="262144" aligned="true" microseconds="76.8 75.5 176 73.9" />
      </measured>
    </operation>
    <operation name="gemm" type="f32">
      <measured reach="2" compute_units="132">
        <when reduced="true" />
        <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8" tile_rows="8" tile_cols="16" vector_width="4" lane_rows="2" fetch_depth="8" panel_blocks="4" slab_unroll="2" split_depth="0" split_groups="1" />
        <shape m="262144" n="256" k="64" aligned="true" transposed="true" transposed_b="true" reduced="true" microseconds="189" />
        <shape m="65536" n="1024" k="128" aligned="true" transposed="true" transposed_a="true" reduced="true" microseconds="371" />
      </measured>
    </operation>
    <operation name="gemm" type="c64">
      <measured compute_units="132">
        <when reduced="false" />
        <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8" panel_blocks="1" slab_unroll="1" split_depth="256" split_groups="4" />
        <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8" panel_blocks="1" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8" tile_rows="8" tile_cols="4" vector_width="4" lane_rows="4" fetch_depth="8" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8" tile_rows="8" tile_cols="8" vector_width="4" lane_rows="4" fetch_depth="8" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="2" lane_rows="8" fetch_depth="8" panel_blocks="1" slab_unroll="1" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="211 197 191 348 206" />
        <shape m="512" n="512" k="512" aligned="true" microseconds="37.0 31.0 53.9 179 34.3" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="15.3 16.4 28.2 91.8 15.6" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="216 210 207 349 217" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="201 195 197 343 203" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="1604 1504 1432 1368 1562" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="55.9 56.0 59.1 191 55.9" />
        <shape m="1023" n="1023" k="1023" microseconds="214 206 199 367 214" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="210 204 193 355 212" />
        <shape m="512" n="81" k="223" microseconds="14.5 15.0 25.3 80.0 14.4" />
        <shape m="64" n="1664" k="1536" aligned="true" microseconds="42.0 85.5 150 511 80.3" />
        <shape m="24" n="224" k="75264" aligned="true" transposed="true" transposed_a="true" microseconds="116 3997 7989 23996 3656" />
        <shape m="1408" n="4480" k="48" aligned="true" transposed="true" transposed_a="true" microseconds="67.5 65.9 72.4 83.5 66.8" />
        <shape m="11648" n="640" k="2304" aligned="true" microseconds="3033 2863 2786 3036 2959" />
        <shape m="6912" n="2304" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="1535 1463 1441 1409 1527" />
        <shape m="19456" n="40" k="96" aligned="true" microseconds="32.5 30.4 29.7 68.6 31.7" />
        <shape m="12" n="896" k="768" aligned="true" microseconds="18.7 42.9 74.8 251 40.6" />
        <shape m="80" n="8" k="34688" aligned="true" transposed="true" transposed_a="true" microseconds="37.3 1885 3704 10960 1683" />
        <shape m="28" n="3200" k="160" aligned="true" transposed="true" transposed_b="true" microseconds="10.9 11.1 20.0 55.9 10.6" />
        <shape m="1920" n="20" k="1024" aligned="true" microseconds="21.9 57.5 100 340 54.2" />
        <shape m="224" n="448" k="7296" aligned="true" microseconds="162 388 696 2389 371" />
        <shape m="16" n="56" k="355584" aligned="true" transposed="true" transposed_a="true" microseconds="157 18610 37652 112967 17200" />
        <shape m="1152" n="1152" k="32" aligned="true" transposed="true" transposed_a="true" microseconds="14.6 14.1 17.2 23.0 14.2" />
        <shape m="140" n="23470" k="241" transposed="true" transposed_a="true" microseconds="197 217 213 271 195" />
        <shape m="8933" n="4" k="1677" transposed="true" transposed_b="true" microseconds="167 166 304 559 167" />
        <shape m="48" n="96" k="11648" aligned="true" microseconds="25.5 599 1052 3765 578" />
        <shape m="25216" n="256" k="384" aligned="true" transposed="true" transposed_a="true" microseconds="457 446 447 418 457" />
        <shape m="8" n="4992" k="2432" aligned="true" transposed="true" transposed_a="true" microseconds="90.0 244 266 800 137" />
      </measured>
    </operation>
    <operation name="gemm" type="c128">
      <measured compute_units="132">
        <when reduced="false" />
        <kernel template="gemm_mma" block_rows="16" block_cols="32" block_depth="8" tile_rows="16" tile_cols="16" stages="5" wide_steps="true" vector_width="8" panel_blocks="16" split_depth="512" split_groups="2" />
        <kernel template="gemm_mma" block_rows="32" block_cols="64" block_depth="8" tile_rows="32" tile_cols="32" stages="3" wide_steps="true" vector_width="2" panel_blocks="16" split_depth="0" split_groups="1" />
        <kernel template="gemm_mma" block_rows="64" block_cols="64" block_depth="8" tile_rows="32" tile_cols="32" stages="3" wide_steps="true" vector_width="2" panel_blocks="16" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="195 167 175" />
        <shape m="512" n="512" k="512" aligned="true" microseconds="26.3 55.3 60.5" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="9.91 29.0 32.4" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="197 173 185" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="198 173 173" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="1519 1272 1309" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="80.3 77.7 84.8" />
        <shape m="1023" n="1023" k="1023" aligned="true" microseconds="305 186 182" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="190 165 177" />
        <shape m="512" n="81" k="223" aligned="true" microseconds="9.33 26.3 29.4" />
        <shape m="64" n="1664" k="1536" aligned="true" microseconds="47.8 157 171" />
        <shape m="1408" n="4480" k="48" aligned="true" transposed="true" transposed_a="true" microseconds="73.6 81.1 96.0" />
        <shape m="6912" n="2304" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="1400 1228 1327" />
        <shape m="19456" n="40" k="96" aligned="true" microseconds="25.9 31.7 33.0" />
        <shape m="12" n="896" k="768" aligned="true" microseconds="23.6 80.1 85.2" />
        <shape m="80" n="8" k="34688" aligned="true" transposed="true" transposed_a="true" microseconds="34.6 3571 4045" />
        <shape m="28" n="3200" k="160" aligned="true" transposed="true" transposed_b="true" microseconds="8.93 20.5 21.2" />
        <shape m="1920" n="20" k="1024" aligned="true" microseconds="21.8 105 114" />
        <shape m="224" n="448" k="7296" aligned="true" microseconds="210 747 791" />
        <shape m="1152" n="1152" k="32" aligned="true" transposed="true" transposed_a="true" microseconds="16.5 23.8 27.6" />
        <shape m="140" n="23470" k="241" aligned="true" transposed="true" transposed_a="true" microseconds="247 180 217" />
        <shape m="8933" n="4" k="1677" aligned="true" transposed="true" transposed_b="true" microseconds="124 272 273" />
        <shape m="48" n="96" k="11648" aligned="true" microseconds="24.3 1154 1194" />
        <shape m="25216" n="256" k="384" aligned="true" transposed="true" transposed_a="true" microseconds="416 395 427" />
        <shape m="8" n="4992" k="2432" aligned="true" transposed="true" transposed_a="true" microseconds="92.2 253 289" />
        <shape m="640" n="32" k="17280" aligned="true" transposed="true" transposed_a="true" microseconds="101 1761 2006" />
        <shape m="1664" n="128" k="3584" aligned="true" microseconds="171 369 390" />
        <shape m="1024" n="6912" k="768" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="989 854 902" />
      </measured>
    </operation>
    <operation name="gemm" type="f64">
      <measured compute_units="132">
        <when reduced="false" />
        <kernel template="gemm_mma" block_rows="64" block_cols="128" block_depth="32" tile_rows="32" tile_cols="32" stages="2" wide_steps="true" vector_width="2" panel_blocks="16" split_depth="128" split_groups="1" />
        <kernel template="gemm_mma" block_rows="64" block_cols="32" block_depth="16" tile_rows="32" tile_cols="32" stages="4" wide_steps="true" vector_width="2" panel_blocks="16" split_depth="512" split_groups="1" />
        <kernel template="gemm_mma" block_rows="64" block_cols="64" block_depth="16" tile_rows="32" tile_cols="32" stages="3" wide_steps="true" vector_width="2" panel_blocks="16" split_depth="0" split_groups="1" />
        <kernel template="gemm_mma" block_rows="128" block_cols="64" block_depth="16" tile_rows="64" tile_cols="32" stages="3" wide_steps="true" vector_width="2" panel_blocks="16" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="8" panel_blocks="8" slab_unroll="2" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="4" panel_blocks="8" slab_unroll="2" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="46.2 48.6 45.7 51.5 180 209" />
        <shape m="4096" n="4096" k="4096" aligned="true" microseconds="2622 2761 2486 2371 11095 12822" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="13.6 9.61 9.20 15.2 8.61 9.32" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="45.7 45.7 49.7 52.1 190 245" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="49.2 47.0 48.0 52.3 175 175" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="350 369 331 321 1449 1600" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="47.1 37.3 36.5 39.5 57.8 62.0" />
        <shape m="1023" n="1023" k="1023" microseconds="60.4 66.4 62.0 60.9 188 213" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="46.8 46.6 50.0 52.4 183 208" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" microseconds="2613 2677 2547 2453 11582 15224" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_b="true" microseconds="2846 2542 2366 2437 10574 10960" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="2680 2571 2425 2460 11016 12775" />
        <shape m="4095" n="4095" k="4095" microseconds="3165 3670 3086 2812 11361 13733" />
        <shape m="512" n="81" k="223" microseconds="13.5 8.55 9.06 13.8 8.14 8.87" />
        <shape m="64" n="1664" k="1536" aligned="true" microseconds="20.1 26.3 40.3 70.8 38.9 43.4" />
        <shape m="24" n="224" k="75264" aligned="true" transposed="true" transposed_a="true" microseconds="68.2 110 1993 3415 3825 4129" />
        <shape m="1408" n="4480" k="48" aligned="true" transposed="true" transposed_a="true" microseconds="36.2 27.6 23.1 25.3 63.5 77.4" />
        <shape m="11648" n="640" k="2304" aligned="true" microseconds="676 687 631 613 2789 3230" />
        <shape m="6912" n="2304" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="344 329 312 310 1379 1777" />
        <shape m="19456" n="40" k="96" aligned="true" microseconds="17.7 10.7 9.68 12.0 24.1 26.4" />
        <shape m="12" n="896" k="768" aligned="true" microseconds="12.4 23.5 21.0 37.8 20.1 22.6" />
        <shape m="80" n="8" k="34688" aligned="true" transposed="true" transposed_a="true" microseconds="30.9 20.3 909 1565 1181 1428" />
        <shape m="28" n="3200" k="160" aligned="true" transposed="true" transposed_b="true" microseconds="9.81 6.83 7.07 10.5 6.85 6.85" />
        <shape m="1920" n="20" k="1024" aligned="true" microseconds="17.3 19.1 28.6 49.5 25.6 27.5" />
        <shape m="224" n="448" k="7296" aligned="true" microseconds="51.1 103 179 328 264 283" />
        <shape m="16" n="56" k="355584" aligned="true" transposed="true" transposed_a="true" microseconds="123 133 9538 16037 17944 19101" />
        <shape m="1152" n="1152" k="32" aligned="true" transposed="true" transposed_a="true" microseconds="8.96 8.10 6.85 8.16 12.2 14.7" />
        <shape m="140" n="23470" k="241" transposed="true" transposed_a="true" microseconds="71.2 84.6 60.8 75.3 176 213" />
        <shape m="8933" n="4" k="1677" transposed="true" transposed_b="true" microseconds="157 66.2 83.2 83.1 118 118" />
        <shape m="48" n="96" k="11648" aligned="true" microseconds="18.6 21.7 288 522 255 301" />
        <shape m="25216" n="256" k="384" aligned="true" transposed="true" transposed_a="true" microseconds="113 109 103 103 431 553" />
        <shape m="8" n="4992" k="2432" aligned="true" transposed="true" transposed_a="true" microseconds="48.6 63.0 72.7 115 137 151" />
        <shape m="640" n="32" k="17280" aligned="true" transposed="true" transposed_a="true" microseconds="65.4 47.9 455 778 860 967" />
        <shape m="1664" n="128" k="3584" aligned="true" microseconds="48.3 96.8 92.0 165 169 191" />
        <shape m="1024" n="6912" k="768" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="237 227 215 214 877 1005" />
        <shape m="128" n="48" k="5376" aligned="true" microseconds="15.3 21.4 133 243 125 141" />
        <shape m="320" n="160" k="1152" aligned="true" transposed="true" transposed_a="true" microseconds="15.5 19.0 33.6 56.2 35.6 43.3" />
        <shape m="12" n="24" k="55168" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="30.5 23.3 1511 2560 1172 1249" />
        <shape m="96" n="9600" k="40" aligned="true" microseconds="10.9 8.43 7.23 8.23 11.0 11.9" />
        <shape m="6016" n="64" k="256" aligned="true" microseconds="14.6 10.2 9.61 15.4 20.0 22.4" />
        <shape m="33" n="1301" k="1813" microseconds="18.8 23.1 59.3 90.4 47.2 50.8" />
        <shape m="256" n="4" k="87936" aligned="true" transposed="true" transposed_a="true" microseconds="118 79.8 2309 3983 4399 4699" />
        <shape m="17152" n="96" k="56" aligned="true" transposed="true" transposed_b="true" microseconds="15.5 10.7 10.4 12.9 22.2 22.3" />
        <shape m="20" n="2048" k="384" aligned="true" microseconds="12.2 12.8 11.9 20.4 11.5 12.6" />
        <shape m="1280" n="12" k="2688" aligned="true" microseconds="25.9 20.9 70.5 125 62.5 66.8" />
        <shape m="160" n="256" k="18560" aligned="true" microseconds="51.6 106 456 830 671 720" />
        <shape m="3584" n="768" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="72.0 68.4 67.2 68.6 248 319" />
        <shape m="8" n="128" k="191104" aligned="true" microseconds="92.0 160 4751 8569 7483 7780" />
        <shape m="546" n="2835" k="120" aligned="true" microseconds="21.0 23.8 17.6 18.9 39.5 43.6" />
        <shape m="4352" n="384" k="5760" aligned="true" transposed="true" transposed_a="true" microseconds="466 476 475 463 1761 2245" />
        <shape m="192" n="1024" k="192" aligned="true" microseconds="11.4 7.90 7.71 12.5 11.4 12.8" />
        <shape m="7296" n="28" k="40" aligned="true" transposed="true" transposed_a="true" microseconds="6.18 6.33 6.37 6.14 6.11 5.98" />
        <shape m="40" n="512" k="256" aligned="true" transposed="true" transposed_b="true" microseconds="12.3 8.95 9.64 14.8 9.38 9.38" />
        <shape m="325" n="72" k="13644" microseconds="41.8 61.0 404 652 502 510" />
        <shape m="12" n="29312" k="56" aligned="true" transposed="true" transposed_a="true" microseconds="9.99 10.1 8.84 15.4 12.5 14.3" />
        <shape m="96" n="80" k="2944" aligned="true" transposed="true" transposed_a="true" microseconds="14.3 19.5 79.7 136 84.5 104" />
        <shape m="32" n="12" k="140032" aligned="true" microseconds="56.9 41.1 3445 6287 4261 4185" />
        <shape m="2048" n="224" k="80" aligned="true" microseconds="7.64 6.43 6.11 7.58 10.6 11.5" />
        <shape m="256" n="4608" k="640" aligned="true" microseconds="59.7 48.5 43.5 54.1 135 152" />
        <shape m="20" n="640" k="29696" aligned="true" transposed="true" transposed_a="true" microseconds="70.8 122 786 1331 1464 1564" />
        <shape m="9533" n="117" k="901" microseconds="106 100 95.7 90.9 209 225" />
        <shape m="53" n="2355" k="6278" microseconds="70.2 172 197 305 312 341" />
        <shape m="640" n="896" k="9216" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="372 378 406 421 1029 1168" />
        <shape m="1792" n="3328" k="320" aligned="true" microseconds="96.7 90.5 80.7 83.2 322 368" />
      </measured>
    </operation>
    <operation name="gemm" type="f16 bf16">
      <measured compute_units="132">
        <when reduced="false" />
        <kernel template="gemm_mma" block_rows="64" block_cols="64" block_depth="32" tile_rows="32" tile_cols="32" stages="4" wide_steps="false" vector_width="8" panel_blocks="1" split_depth="512" split_groups="2" />
        <kernel template="gemm_wgmma" block_rows="128" block_cols="64" stages="7" vector_width="4" panel_blocks="4" split_depth="0" />
        <kernel template="gemm_wgmma" block_rows="256" block_cols="128" stages="4" vector_width="4" panel_blocks="16" split_depth="0" />
        <kernel template="gemm" block_rows="16" block_cols="16" block_depth="32" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="128" block_cols="4" block_depth="16" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="64" split_groups="4" />
        <kernel template="gemm_wgmma" block_rows="128" block_cols="64" stages="7" vector_width="8" panel_blocks="8" split_depth="0" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="11.7 8.37 16.0 126 158 8.96" />
        <shape m="4096" n="4096" k="4096" aligned="true" microseconds="509 241 188 7725 9212 224" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="8.64 8.51 12.4 9.79 17.4 8.70" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="11.6 8.06 15.7 125 179 8.57" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="11.6 8.28 15.9 122 150 8.86" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="78.0 43.8 29.0 991 1170 42.3" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="8.72 27.4 40.4 35.9 82.2 30.4" />
        <shape m="1023" n="1023" k="1023" microseconds="24.1 18.4 32.5 133 171 20.2" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="11.2 8.00 15.5 121 186 8.67" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" microseconds="554 274 191 7887 12124 226" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_b="true" microseconds="469 212 190 7529 9157 247" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="484 225 188 7912 12953 226" />
        <shape m="4095" n="4095" k="4095" microseconds="634 503 331 8052 10447 489" />
        <shape m="512" n="81" k="223" microseconds="13.4 12.5 13.5 7.70 13.9 13.5" />
        <shape m="64" n="1664" k="1536" aligned="true" microseconds="13.0 9.78 20.0 32.5 72.8 10.1" />
        <shape m="4096" n="12" k="10752" aligned="true" microseconds="38.7 49.9 102 278 135 50.3" />
        <shape m="24" n="224" k="75264" aligned="true" transposed="true" transposed_a="true" microseconds="20.2 175 676 1843 403 178" />
        <shape m="1408" n="4480" k="48" aligned="true" transposed="true" transposed_a="true" microseconds="12.3 12.5 11.6 46.1 54.2 16.6" />
        <shape m="11648" n="640" k="2304" aligned="true" microseconds="146 74.8 57.6 1957 2416 82.8" />
        <shape m="6912" n="2304" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="73.0 39.3 37.1 931 1371 44.4" />
        <shape m="2435" n="306" k="23494" transposed="true" transposed_b="true" microseconds="301 236 331 2217 3391 221" />
        <shape m="19456" n="40" k="96" aligned="true" microseconds="6.61 8.02 8.68 14.2 17.6 8.49" />
        <shape m="12" n="896" k="768" microseconds="12.9 12.9 15.8 14.9 23.8 12.6" />
        <shape m="80" n="8" k="34688" aligned="true" transposed="true" transposed_a="true" microseconds="13.2 81.8 316 482 19.5 85.8" />
        <shape m="28" n="3200" k="160" transposed="true" transposed_b="true" microseconds="12.9 12.6 13.1 6.74 16.6 12.9" />
        <shape m="1920" n="20" k="1024" aligned="true" microseconds="12.2 8.42 15.5 19.3 14.9 8.64" />
        <shape m="224" n="448" k="7296" aligned="true" microseconds="23.1 26.8 71.7 133 177 27.7" />
        <shape m="16" n="56" k="355584" aligned="true" transposed="true" transposed_a="true" microseconds="34.8 796 3133 7813 456 802" />
        <shape m="1152" n="1152" k="32" aligned="true" transposed="true" transposed_a="true" microseconds="6.22 6.64 7.70 8.42 10.8 7.72" />
        <shape m="140" n="23470" k="241" transposed="true" transposed_a="true" microseconds="48.9 45.9 46.3 106 244 53.0" />
        <shape m="8933" n="4" k="1677" transposed="true" transposed_b="true" microseconds="43.9 41.8 48.2 40.3 18.2 40.9" />
        <shape m="48" n="96" k="11648" aligned="true" microseconds="12.3 38.0 94.5 167 32.4 38.8" />
        <shape m="25216" n="256" k="384" aligned="true" transposed="true" transposed_a="true" microseconds="30.9 15.5 17.1 290 408 18.1" />
        <shape m="8" n="4992" k="2432" aligned="true" transposed="true" transposed_a="true" microseconds="13.4 24.0 28.5 42.6 220 24.1" />
        <shape m="640" n="32" k="17280" aligned="true" transposed="true" transposed_a="true" microseconds="16.5 43.8 160 252 75.8 44.0" />
        <shape m="4608" n="13440" k="80" aligned="true" microseconds="97.7 87.8 70.1 635 764 112" />
        <shape m="1664" n="128" k="3584" aligned="true" microseconds="23.5 14.6 39.0 105 168 14.9" />
        <shape m="192" n="2560" k="25344" aligned="true" transposed="true" transposed_a="true" microseconds="123 139 232 1595 3134 128" />
        <shape m="1024" n="6912" k="768" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="47.1 24.5 24.9 623 952 29.3" />
        <shape m="128" n="48" k="5376" aligned="true" microseconds="13.1 17.9 51.9 87.3 15.9 17.9" />
        <shape m="320" n="160" k="1152" aligned="true" transposed="true" transposed_a="true" microseconds="13.0 8.75 18.0 20.5 21.9 9.05" />
        <shape m="12" n="24" k="55168" transposed="true" transposed_a="true" transposed_b="true" microseconds="12.9 184 496 849 37.0 192" />
        <shape m="96" n="9600" k="40" aligned="true" microseconds="6.22 7.13 7.66 10.4 14.1 7.53" />
        <shape m="6016" n="64" k="256" aligned="true" microseconds="6.24 6.42 9.02 15.9 20.4 6.86" />
        <shape m="33" n="1301" k="1813" microseconds="18.1 17.7 27.5 29.0 60.6 18.2" />
        <shape m="256" n="4" k="87936" aligned="true" transposed="true" transposed_a="true" microseconds="26.3 202 772 2058 40.7 198" />
        <shape m="17152" n="96" k="56" aligned="true" transposed="true" transposed_b="true" microseconds="6.12 7.96 7.28 15.0 20.1 8.83" />
        <shape m="20" n="2048" k="384" microseconds="12.8 12.1 14.0 9.44 20.5 13.0" />
        <shape m="1280" n="12" k="2688" aligned="true" microseconds="13.2 13.7 31.9 42.1 14.8 13.9" />
        <shape m="160" n="256" k="18560" aligned="true" microseconds="24.7 53.4 171 293 219 56.7" />
        <shape m="3584" n="768" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="17.7 11.1 12.0 165 245 12.6" />
        <shape m="448" n="15104" k="3968" aligned="true" transposed="true" transposed_b="true" microseconds="188 187 95.0 3050 4152 203" />
        <shape m="8" n="128" k="191104" aligned="true" microseconds="32.1 646 1728 4543 646 643" />
        <shape m="546" n="2835" k="120" microseconds="22.8 19.5 24.2 27.2 39.1 22.7" />
        <shape m="4352" n="384" k="5760" aligned="true" transposed="true" transposed_a="true" microseconds="88.8 48.4 59.5 1145 1553 45.6" />
        <shape m="192" n="1024" k="192" aligned="true" microseconds="6.43 6.47 8.47 9.02 12.7 6.47" />
        <shape m="896" n="192" k="59648" aligned="true" transposed="true" transposed_a="true" microseconds="103 146 536 1632 2571 146" />
        <shape m="7296" n="28" k="40" aligned="true" transposed="true" transposed_a="true" microseconds="6.46 6.13 7.38 5.88 6.64 6.62" />
        <shape m="40" n="512" k="256" aligned="true" transposed="true" transposed_b="true" microseconds="6.73 6.76 9.45 7.03 13.5 6.75" />
        <shape m="2560" n="10752" k="1920" aligned="true" microseconds="394 263 161 5805 6941 288" />
        <shape m="325" n="72" k="13644" microseconds="29.1 59.2 141 197 73.8 61.3" />
        <shape m="12" n="29312" k="56" transposed="true" transposed_a="true" microseconds="7.86 11.4 12.4 6.51 38.4 13.2" />
        <shape m="96" n="80" k="2944" aligned="true" transposed="true" transposed_a="true" microseconds="12.7 11.5 32.1 44.0 13.7 11.8" />
        <shape m="32" n="12" k="140032" aligned="true" microseconds="18.0 326 1240 2081 46.8 326" />
      </measured>
    </operation>
    <operation name="gemm" type="f32">
      <measured compute_units="132">
        <when reduced="false" />
        <kernel template="gemm" block_rows="64" block_cols="32" block_depth="32" tile_rows="4" tile_cols="4" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="2" split_depth="128" split_groups="4" />
        <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16" tile_rows="4" tile_cols="16" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="4" slab_unroll="1" split_depth="64" split_groups="4" />
        <kernel template="gemm" block_rows="16" block_cols="16" block_depth="32" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="128" split_groups="2" />
        <kernel template="gemm" block_rows="64" block_cols="16" block_depth="32" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="128" split_groups="4" />
        <kernel template="gemm" block_rows="16" block_cols="16" block_depth="32" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="128" block_cols="64" block_depth="16" tile_rows="8" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="1" slab_unroll="1" split_depth="0" split_groups="4" />
        <kernel template="gemm" block_rows="16" block_cols="128" block_depth="16" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="128" split_groups="4" />
        <kernel template="gemm" block_rows="64" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8" tile_rows="8" tile_cols="16" vector_width="4" lane_rows="2" fetch_depth="8" panel_blocks="8" slab_unroll="2" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="16" block_cols="32" block_depth="32" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="4" fetch_depth="32" panel_blocks="16" slab_unroll="2" split_depth="512" split_groups="4" />
        <kernel template="gemm" block_rows="32" block_cols="128" block_depth="16" tile_rows="4" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="8" panel_blocks="8" slab_unroll="1" split_depth="512" split_groups="1" />
        <kernel template="gemm" block_rows="128" block_cols="4" block_depth="16" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="64" split_groups="4" />
        <kernel template="gemm" block_rows="64" block_cols="16" block_depth="32" tile_rows="4" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="64" block_cols="64" block_depth="16" tile_rows="8" tile_cols="4" vector_width="4" lane_rows="2" fetch_depth="16" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8" tile_rows="8" tile_cols="16" vector_width="4" lane_rows="2" fetch_depth="8" panel_blocks="8" slab_unroll="1" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" aligned="true" microseconds="63.8 66.9 132 73.4 132 53.9 81.0 63.6 146 115 72.0 164 73.3 57.0 96.2" />
        <shape m="4096" n="4096" k="4096" aligned="true" microseconds="3695 2983 7794 4280 7849 2880 4766 3674 2787 6938 3842 9701 4310 3260 2733" />
        <shape m="256" n="256" k="256" aligned="true" microseconds="13.6 14.7 7.10 14.3 6.79 17.7 14.1 9.49 41.7 9.87 14.2 14.2 8.16 12.3 27.5" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="71.0 69.8 134 88.1 134 58.4 83.8 71.2 148 132 79.4 204 88.2 70.6 104" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_b="true" microseconds="63.0 66.0 131 71.6 131 53.2 69.1 60.9 145 90.6 55.7 169 71.3 54.5 98.2" />
        <shape m="2048" n="2048" k="2048" aligned="true" microseconds="496 401 1017 570 1012 384 629 490 368 912 523 1268 568 433 358" />
        <shape m="64" n="64" k="64" elements="4096000" aligned="true" microseconds="26.0 26.0 39.9 28.8 40.0 33.0 43.4 23.6 56.4 41.1 35.7 81.4 28.8 24.1 52.4" />
        <shape m="1023" n="1023" k="1023" microseconds="72.0 74.3 137 79.1 137 59.9 89.4 73.9 181 97.1 77.9 177 80.2 69.5 108" />
        <shape m="1024" n="1024" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="67.3 67.9 136 88.0 136 57.2 72.1 68.1 146 102 59.7 212 87.6 59.7 99.3" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" microseconds="3901 3161 7792 5085 7809 3005 4803 4021 2742 7357 4132 12078 5061 3330 3083" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_b="true" microseconds="3588 2921 7745 4180 7742 2838 3958 3499 2682 5339 3146 10019 4151 3109 2755" />
        <shape m="4096" n="4096" k="4096" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="3727 2975 7766 5047 7785 2908 3938 3794 2755 5841 3233 12407 4999 3268 2739" />
        <shape m="4095" n="4095" k="4095" microseconds="4092 3316 8147 4634 8194 3114 4855 4084 3010 5595 3868 10658 4657 3782 2925" />
        <shape m="512" n="81" k="223" microseconds="7.23 12.0 6.03 6.51 5.74 14.0 8.72 7.47 32.9 7.88 9.05 12.6 6.38 11.8 22.8" />
        <shape m="64" n="1664" k="1536" aligned="true" microseconds="19.7 19.9 30.5 19.3 30.3 80.2 25.8 35.3 200 35.4 29.6 66.7 28.9 50.9 146" />
        <shape m="4096" n="12" k="10752" aligned="true" microseconds="90.2 130 190 68.3 190 515 381 340 1410 177 356 103 230 363 933" />
        <shape m="24" n="224" k="75264" aligned="true" transposed="true" transposed_a="true" microseconds="75.1 67.7 158 88.8 1300 3750 62.2 2481 9491 80.2 71.5 364 1509 3083 6891" />
        <shape m="1408" n="4480" k="48" aligned="true" transposed="true" transposed_a="true" microseconds="33.9 21.7 53.1 35.5 52.7 21.2 29.7 24.7 27.0 51.0 27.2 54.0 35.5 23.8 26.5" />
        <shape m="11648" n="640" k="2304" aligned="true" microseconds="963 769 2010 1110 2011 745 1234 959 814 1775 970 2499 1105 843 804" />
        <shape m="6912" n="2304" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="496 400 969 628 970 380 598 498 370 900 519 1462 628 420 406" />
        <shape m="2435" n="306" k="23494" transposed="true" transposed_b="true" microseconds="1175 1171 2315 1595 2320 1213 1614 1268 3472 1524 1366 3237 1610 1369 2274" />
        <shape m="19456" n="40" k="96" aligned="true" microseconds="11.7 12.4 14.4 9.84 14.2 12.3 20.4 10.4 19.6 17.3 16.8 14.7 9.84 11.1 19.5" />
        <shape m="12" n="896" k="768" aligned="true" microseconds="12.7 13.1 12.6 12.7 10.3 34.6 13.7 18.9 98.7 20.1 32.0 21.7 15.7 26.4 73.1" />
        <shape m="80" n="8" k="34688" aligned="true" transposed="true" transposed_a="true" microseconds="23.5 27.5 15.3 19.9 325 1652 34.3 729 3961 22.1 35.7 18.8 582 1395 3164" />
        <shape m="28" n="3200" k="160" aligned="true" transposed="true" transposed_b="true" microseconds="7.44 14.7 6.86 7.23 6.84 12.0 8.08 7.36 25.9 7.33 8.79 16.1 7.07 9.06 18.8" />
        <shape m="1920" n="20" k="1024" aligned="true" microseconds="12.7 13.4 14.7 14.0 14.8 53.8 22.0 25.0 138 18.3 23.2 14.0 20.7 34.7 95.2" />
        <shape m="224" n="448" k="7296" aligned="true" microseconds="58.9 50.0 109 68.8 108 354 74.9 150 832 108 77.9 153 121 222 656" />
        <shape m="16" n="56" k="355584" aligned="true" transposed="true" transposed_a="true" microseconds="100 90.6 114 118 6292 17770 81.1 11899 42436 64.8 130 414 7073 14666 32232" />
        <shape m="1152" n="1152" k="32" aligned="true" transposed="true" transposed_a="true" microseconds="7.26 6.95 9.74 8.15 9.70 7.49 7.24 6.35 9.59 9.74 7.33 11.2 7.73 7.17 7.80" />
        <shape m="140" n="23470" k="241" transposed="true" transposed_a="true" microseconds="75.0 79.1 112 92.6 108 85.4 73.4 77.6 102 89.1 60.4 256 93.0 72.2 99.5" />
        <shape m="8933" n="4" k="1677" transposed="true" transposed_b="true" microseconds="45.2 61.1 42.2 40.5 42.5 106 133 69.2 232 68.8 133 29.6 50.7 109 160" />
        <shape m="48" n="96" k="11648" aligned="true" microseconds="16.8 19.3 18.0 15.5 115 568 19.6 240 1321 20.5 28.6 29.8 193 357 1046" />
        <shape m="25216" n="256" k="384" aligned="true" transposed="true" transposed_a="true" microseconds="158 124 304 197 303 118 187 158 142 282 160 456 198 133 155" />
        <shape m="8" n="4992" k="2432" aligned="true" transposed="true" transposed_a="true" microseconds="56.7 48.8 51.5 84.2 50.8 127 34.5 91.4 334 38.2 48.9 246 83.5 106 227" />
        <shape m="640" n="32" k="17280" aligned="true" transposed="true" transposed_a="true" microseconds="35.1 44.7 115 39.0 318 891 108 606 2213 57.9 126 76.2 392 723 1608" />
        <shape m="4608" n="13440" k="80" aligned="true" microseconds="389 258 722 406 723 253 385 310 259 644 308 744 406 281 252" />
        <shape m="1664" n="128" k="3584" aligned="true" microseconds="52.9 47.2 109 68.2 108 176 67.4 75.8 444 116 76.9 150 67.5 111 324" />
        <shape m="192" n="2560" k="25344" aligned="true" transposed="true" transposed_a="true" microseconds="824 636 1575 1062 1579 1319 998 916 3473 1538 1065 2967 1059 1060 2454" />
        <shape m="1024" n="6912" k="768" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="315 259 641 417 638 257 334 322 274 486 281 993 417 285 273" />
        <shape m="128" n="48" k="5376" aligned="true" microseconds="12.9 12.6 14.6 12.6 54.3 260 16.3 113 597 19.4 25.1 13.8 94.9 164 474" />
        <shape m="320" n="160" k="1152" aligned="true" transposed="true" transposed_a="true" microseconds="13.3 14.4 16.4 13.7 16.4 65.1 18.5 27.7 149 21.0 31.0 21.0 22.9 51.7 119" />
        <shape m="12" n="24" k="55168" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="27.9 30.2 15.8 22.0 577 2739 27.6 1053 6233 19.0 26.3 36.2 886 1694 4791" />
        <shape m="96" n="9600" k="40" aligned="true" microseconds="9.05 8.21 10.9 9.42 10.8 8.72 7.49 7.13 10.9 10.3 6.87 12.5 9.36 7.81 7.66" />
        <shape m="6016" n="64" k="256" aligned="true" microseconds="14.7 17.1 15.6 11.0 15.6 15.7 16.9 11.3 39.3 14.9 18.4 18.9 11.0 11.0 26.2" />
        <shape m="33" n="1301" k="1813" microseconds="20.3 18.8 28.2 20.0 28.1 101 25.7 47.1 281 26.3 30.4 60.9 45.8 62.4 180" />
        <shape m="256" n="4" k="87936" aligned="true" transposed="true" transposed_a="true" microseconds="56.2 76.7 112 47.4 1543 4468 200 3078 11336 102 229 61.2 1942 3644 8119" />
        <shape m="17152" n="96" k="56" aligned="true" transposed="true" transposed_b="true" microseconds="11.6 12.5 16.9 11.5 17.1 12.7 13.3 10.0 13.9 13.6 12.0 19.6 11.6 12.4 14.3" />
        <shape m="20" n="2048" k="384" aligned="true" microseconds="12.6 11.9 7.60 12.6 7.58 21.2 12.4 10.8 52.6 11.7 17.4 18.3 9.33 14.5 37.0" />
        <shape m="1280" n="12" k="2688" aligned="true" microseconds="15.5 20.6 18.1 13.4 30.2 140 39.7 54.9 324 25.1 37.2 14.1 43.7 78.7 230" />
        <shape m="160" n="256" k="18560" aligned="true" microseconds="63.5 54.6 313 69.0 313 923 71.7 579 2408 120 69.5 212 355 642 1704" />
        <shape m="3584" n="768" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="94.4 82.4 169 118 169 77.1 114 94.6 91.9 162 123 255 118 90.9 102" />
        <shape m="448" n="15104" k="3968" aligned="true" transposed="true" transposed_b="true" microseconds="1441 1258 3056 1674 3066 1388 1603 1409 1304 2140 1262 4490 1662 1247 1349" />
        <shape m="8" n="128" k="191104" aligned="true" microseconds="101 87.4 118 115 3318 9145 78.0 6064 21914 62.8 89.6 458 3682 7050 16953" />
        <shape m="546" n="2835" k="120" microseconds="19.4 20.2 28.8 21.7 28.9 27.3 30.5 20.7 26.0 27.7 32.3 38.9 21.5 30.3 21.6" />
        <shape m="4352" n="384" k="5760" aligned="true" transposed="true" transposed_a="true" microseconds="671 593 1169 834 1170 601 813 701 839 1152 784 1803 834 640 593" />
        <shape m="192" n="1024" k="192" aligned="true" microseconds="7.74 13.2 8.17 7.04 8.05 12.5 8.14 7.06 29.4 8.96 10.5 10.9 6.89 9.24 21.5" />
        <shape m="896" n="192" k="59648" aligned="true" transposed="true" transposed_a="true" microseconds="660 504 1447 808 1446 3031 1161 2089 7588 1747 1226 2295 1330 2481 5751" />
        <shape m="7296" n="28" k="40" aligned="true" transposed="true" transposed_a="true" microseconds="7.22 6.56 6.66 6.67 6.34 6.17 7.54 6.32 11.1 6.76 6.61 7.08 6.28 6.35 7.44" />
        <shape m="40" n="512" k="256" aligned="true" transposed="true" transposed_b="true" microseconds="15.2 13.5 14.2 14.3 6.57 16.8 14.7 9.24 30.0 8.14 12.2 14.2 8.89 11.1 29.8" />
        <shape m="325" n="72" k="13644" microseconds="42.8 47.2 102 41.3 154 855 53.4 322 1824 67.0 52.9 75.6 299 600 1267" />
        <shape m="12" n="29312" k="56" aligned="true" transposed="true" transposed_a="true" microseconds="11.1 10.1 6.68 13.0 6.59 18.4 6.35 10.3 13.2 7.09 7.46 36.6 12.8 10.0 13.3" />
        <shape m="96" n="80" k="2944" aligned="true" transposed="true" transposed_a="true" microseconds="12.1 13.0 11.9 11.8 30.2 143 13.3 63.5 340 19.8 26.7 12.7 50.0 119 278" />
        <shape m="32" n="12" k="140032" aligned="true" microseconds="33.8 46.1 22.1 30.9 1387 6702 51.8 2868 16165 29.1 45.8 43.2 2250 4157 12098" />
        <shape m="2048" n="224" k="80" aligned="true" microseconds="7.68 7.97 9.43 7.60 9.71 8.00 7.45 6.63 18.0 9.86 6.97 9.90 7.52 6.63 13.0" />
        <shape m="256" n="4608" k="640" aligned="true" microseconds="52.3 61.5 93.7 58.3 93.4 59.9 65.5 50.3 92.8 93.1 63.6 115 58.2 53.5 61.7" />
        <shape m="20" n="640" k="29696" aligned="true" transposed="true" transposed_a="true" microseconds="82.3 67.5 186 101 529 1487 63.3 993 3769 90.9 74.6 430 604 1232 2728" />
        <shape m="9533" n="117" k="901" microseconds="83.9 99.2 148 93.3 148 101 99.4 86.0 166 120 90.2 181 94.8 92.4 98.0" />
        <shape m="53" n="2355" k="6278" microseconds="73.9 65.5 152 111 153 339 96.2 234 1000 196 107 375 162 262 615" />
        <shape m="640" n="896" k="9216" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="425 299 639 494 634 468 467 429 1208 526 478 1069 495 482 835" />
        <shape m="1792" n="3328" k="320" aligned="true" microseconds="118 97.0 233 132 233 93.9 147 114 120 209 123 271 132 106 118" />
        <shape m="224" n="24" k="2176" aligned="true" transposed="true" transposed_a="true" microseconds="13.9 13.9 13.7 13.7 25.4 125 13.8 52.6 316 21.4 27.0 13.7 44.0 97.9 219" />
        <shape m="1046" n="60" k="64" microseconds="6.06 6.68 6.18 6.20 5.75 8.78 6.30 5.89 15.0 6.45 6.22 6.26 5.92 8.43 11.6" />
        <shape m="128" n="1152" k="448" aligned="true" microseconds="12.8 12.8 13.0 13.0 12.8 24.8 15.6 11.9 59.6 15.9 19.7 16.8 11.2 16.5 44.1" />
        <shape m="48" n="4" k="21760" aligned="true" transposed="true" transposed_a="true" microseconds="17.6 23.4 13.8 16.0 210 1185 22.3 474 2477 22.0 27.2 18.8 401 939 2065" />
        <shape m="384" n="1920" k="96" aligned="true" transposed="true" transposed_a="true" microseconds="9.38 9.59 13.0 10.2 13.0 9.18 9.83 8.58 19.3 12.5 11.2 16.4 10.2 10.6 14.3" />
        <shape m="23680" n="12" k="640" aligned="true" transposed="true" transposed_b="true" microseconds="33.1 61.5 35.7 27.8 35.5 60.6 122 33.5 108 53.7 111 39.8 27.8 51.9 112" />
        <shape m="12" n="256" k="4608" aligned="true" microseconds="13.6 15.7 12.9 14.6 47.8 232 13.0 99.2 581 19.2 26.4 31.0 75.5 141 412" />
        <shape m="96" n="32" k="223232" aligned="true" microseconds="72.2 97.8 198 74.6 3740 10661 200 7333 25437 101 214 155 4391 7911 19416" />
        <shape m="6400" n="640" k="128" aligned="true" transposed="true" transposed_a="true" microseconds="40.9 39.5 69.8 47.9 69.8 37.3 46.5 38.8 29.7 64.2 41.1 101 48.0 34.6 30.8" />
        <shape m="32" n="13952" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="66.9 61.4 62.1 76.8 62.0 97.7 53.5 69.6 144 60.7 55.6 277 76.9 68.2 100" />
        <shape m="2282" n="6" k="6784" transposed="true" transposed_a="true" microseconds="44.0 57.2 124 35.2 125 305 165 241 871 84.2 261 44.5 154 281 613" />
        <shape m="285" n="131" k="47249" transposed="true" transposed_b="true" microseconds="162 153 845 223 846 2270 249 1571 6329 283 270 447 1140 1629 4561" />
        <shape m="1408" n="384" k="1408" aligned="true" microseconds="52.7 48.6 93.5 54.7 93.5 72.4 68.1 48.4 193 83.1 57.1 118 53.8 46.6 132" />
        <shape m="30720" n="192" k="1536" aligned="true" microseconds="538 464 1117 618 1124 451 898 530 562 986 697 1396 615 471 565" />
        <shape m="8" n="3712" k="11008" aligned="true" microseconds="173 125 207 200 210 535 97.1 376 1449 101 146 911 219 422 997" />
        <shape m="512" n="24" k="76416" aligned="true" transposed="true" transposed_a="true" microseconds="90.8 125 364 106 1387 3909 357 2723 9818 171 400 182 1718 3159 7106" />
        <shape m="4231" n="10002" k="334" transposed="true" transposed_b="true" microseconds="983 724 1824 1066 1828 749 1066 988 795 1283 928 2360 1072 927 795" />
        <shape m="1536" n="1408" k="16128" aligned="true" microseconds="1851 1471 3906 2180 3959 1419 2425 1909 2171 3465 1918 4976 2131 1668 1456" />
        <shape m="896" n="2048" k="3456" aligned="true" transposed="true" transposed_a="true" microseconds="400 353 773 503 772 360 488 405 495 774 472 1189 505 384 355" />
        <shape m="112" n="16" k="23808" aligned="true" transposed="true" transposed_b="true" microseconds="20.3 25.6 15.1 18.0 219 1182 31.9 492 2746 21.1 31.0 20.2 373 729 2180" />
        <shape m="40" n="5760" k="112" aligned="true" microseconds="7.87 9.36 8.33 7.46 8.29 9.06 8.15 7.12 19.5 9.31 7.93 15.7 7.42 6.92 14.1" />
        <shape m="2560" n="40" k="768" aligned="true" microseconds="16.2 17.1 16.3 14.1 16.7 39.7 22.7 18.3 101 22.9 28.4 21.8 15.3 24.4 70.0" />
        <shape m="320" n="768" k="4992" aligned="true" microseconds="86.1 73.4 169 95.5 169 249 111 111 657 173 106 263 96.1 157 462" />
        <shape m="11" n="7" k="244996" transposed="true" transposed_a="true" microseconds="51.3 68.2 22.9 40.9 2265 11734 56.1 5052 28468 32.9 69.7 52.2 4020 9847 21454" />
        <shape m="640" n="160" k="160" aligned="true" transposed="true" transposed_b="true" microseconds="6.88 13.4 6.75 6.51 6.25 11.3 7.15 6.52 24.9 6.79 8.58 12.8 6.22 8.25 17.8" />
        <shape m="80" n="2944" k="1024" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="32.5 30.6 34.3 38.5 33.7 54.9 29.0 37.6 131 29.6 36.9 75.6 38.6 35.9 93.7" />
        <shape m="5504" n="20" k="7424" aligned="true" microseconds="87.5 127 187 97.7 187 354 420 248 1036 220 412 171 167 263 666" />
        <shape m="32" n="384" k="51840" aligned="true" microseconds="83.5 69.6 194 93.5 908 2501 67.8 1636 6389 103 76.8 440 1030 1925 4725" />
        <shape m="15488" n="1024" k="256" aligned="true" transposed="true" transposed_a="true" microseconds="262 206 493 319 494 197 305 255 198 457 267 740 319 218 210" />
        <shape m="20" n="21760" k="1664" aligned="true" transposed="true" transposed_a="true" microseconds="167 163 149 192 150 233 111 166 286 145 118 700 192 143 298" />
        <shape m="1152" n="12" k="11904" aligned="true" transposed="true" transposed_b="true" microseconds="36.0 48.6 77.5 30.6 199 570 119 370 1417 51.9 141 37.9 213 393 1077" />
        <shape m="160" n="192" k="82688" aligned="true" microseconds="187 149 687 212 1354 3974 265 2585 10222 373 282 723 1612 3019 7355" />
        <shape m="9216" n="4096" k="48" aligned="true" microseconds="167 106 303 173 304 104 156 120 118 261 128 286 172 116 112" />
        <shape m="3263" n="555" k="2512" transposed="true" transposed_a="true" microseconds="285 255 530 356 529 259 391 298 361 596 317 763 356 281 260" />
        <shape m="640" n="30464" k="512" aligned="true" microseconds="559 457 1157 636 1156 444 711 548 456 1015 576 1394 635 494 446" />
        <shape m="224" n="224" k="768" aligned="true" transposed="true" transposed_a="true" microseconds="12.9 13.4 11.6 12.1 11.6 43.6 14.8 19.1 101 20.6 33.8 15.7 15.8 35.0 78.8" />
        <shape m="16" n="32" k="38016" aligned="true" microseconds="22.0 29.1 13.7 20.5 369 1880 23.4 755 4404 20.9 27.4 32.7 578 1064 3303" />
        <shape m="127" n="12967" k="166" microseconds="28.5 28.3 44.8 30.9 44.8 31.0 38.9 28.2 37.0 38.0 36.3 49.3 31.4 34.3 27.1" />
        <shape m="8064" n="8" k="1152" aligned="true" transposed="true" transposed_a="true" microseconds="27.6 37.9 24.3 20.8 23.9 67.7 91.6 40.6 168 46.4 73.7 24.0 27.7 53.1 114" />
        <shape m="48" n="128" k="8064" aligned="true" transposed="true" transposed_a="true" microseconds="15.4 17.6 16.7 16.3 79.8 419 18.5 173 927 20.6 32.7 28.9 139 335 767" />
        <shape m="22912" n="320" k="40" aligned="true" microseconds="36.8 26.9 61.5 37.6 63.0 26.2 39.0 27.1 32.2 56.1 30.5 58.6 37.4 26.5 28.8" />
        <shape m="12" n="6656" k="256" aligned="true" microseconds="14.8 14.2 7.56 12.7 7.47 15.6 13.9 11.9 40.6 9.35 13.2 35.2 12.6 11.3 27.1" />
        <shape m="768" n="48" k="1792" aligned="true" microseconds="15.5 16.0 24.2 13.8 23.5 91.0 21.9 39.9 220 23.6 27.7 17.9 32.5 56.5 160" />
        <shape m="96" n="896" k="12800" aligned="true" transposed="true" transposed_a="true" microseconds="102 80.8 231 137 230 649 97.0 416 1548 151 106 308 266 528 1212" />
        <shape m="2176" n="160" k="384" aligned="true" transposed="true" transposed_b="true" microseconds="16.8 20.7 20.7 14.7 20.7 22.0 22.4 14.8 57.4 16.8 23.1 27.5 14.8 14.7 39.4" />
        <shape m="276" n="3413" k="2714" microseconds="213 285 338 248 340 260 238 212 399 248 173 544 247 223 270" />
        <shape m="20" n="448" k="131712" aligned="true" microseconds="221 175 578 260 2171 6314 169 4276 16187 249 207 1354 2552 4816 11658" />
        <shape m="1280" n="9344" k="80" aligned="true" transposed="true" transposed_a="true" microseconds="80.5 57.4 137 90.5 136 56.0 78.7 66.4 58.9 135 68.8 155 90.3 60.6 59.8" />
        <shape m="160" n="64" k="512" aligned="true" transposed="true" transposed_a="true" microseconds="12.8 12.3 12.5 12.0 7.75 30.2 13.9 14.0 69.8 14.8 20.8 13.0 11.6 24.4 52.4" />
        <shape m="448" n="96" k="128" aligned="true" microseconds="6.18 11.9 5.99 6.11 5.64 9.47 6.10 5.70 20.3 6.09 6.97 10.9 5.76 7.30 15.2" />
        <shape m="512" n="256" k="41088" aligned="true" transposed="true" transposed_a="true" microseconds="342 265 788 425 778 2117 412 1420 5170 689 446 1016 908 1701 3968" />
        <shape m="4515" n="36" k="179" transposed="true" transposed_a="true" transposed_b="true" microseconds="12.0 14.6 8.79 8.10 8.89 14.1 12.7 10.8 33.0 10.1 14.0 10.8 8.09 10.00 22.5" />
        <shape m="25" n="719" k="1249" microseconds="13.6 13.2 15.5 13.9 20.5 63.9 13.6 34.1 211 24.4 31.0 27.5 33.9 46.0 121" />
        <shape m="192" n="8" k="60544" aligned="true" microseconds="36.9 48.2 60.3 32.8 1034 3013 111 1613 7522 56.0 109 35.9 1084 1909 5273" />
        <shape m="896" n="20" k="256" aligned="true" transposed="true" transposed_a="true" microseconds="14.8 16.9 16.4 16.8 7.93 21.5 15.6 11.4 48.1 11.4 14.7 16.9 9.44 17.9 34.4" />
        <shape m="112" n="384" k="2048" aligned="true" transposed="true" transposed_b="true" microseconds="14.0 15.9 26.8 16.4 26.9 107 18.0 46.3 271 19.7 26.0 25.1 36.6 67.1 203" />
        <shape m="40" n="48" k="96512" aligned="true" microseconds="40.4 44.5 63.3 34.1 1429 4626 57.2 2564 11037 55.2 63.3 108 1710 3100 8404" />
        <shape m="2688" n="1024" k="64" aligned="true" microseconds="16.9 14.3 27.3 17.9 27.4 13.8 19.0 15.0 16.8 24.6 19.8 30.8 17.9 15.3 16.5" />
        <shape m="320" n="20224" k="448" aligned="true" transposed="true" transposed_a="true" microseconds="178 141 347 225 345 176 214 180 163 327 181 600 224 151 178" />
        <shape m="21504" n="8" k="2944" aligned="true" transposed="true" transposed_a="true" microseconds="147 274 145 117 145 279 569 172 497 241 483 172 117 245 520" />
        <shape m="11" n="189" k="20430" transposed="true" transposed_a="true" microseconds="24.3 25.2 20.0 28.5 256 1139 22.9 446 3410 21.0 25.7 92.6 458 670 2020" />
        <shape m="5888" n="512" k="640" aligned="true" microseconds="122 97.0 235 137 235 93.3 154 120 118 219 145 290 138 107 117" />
        <shape m="32" n="10368" k="4352" aligned="true" microseconds="198 147 193 208 192 390 130 207 601 186 202 850 210 234 398" />
        <shape m="2048" n="64" k="30080" aligned="true" transposed="true" transposed_a="true" microseconds="263 202 529 322 585 1586 576 1090 3925 521 638 785 698 1242 2848" />
        <shape m="1280" n="112" k="6400" aligned="true" microseconds="73.9 59.6 143 80.4 141 311 93.2 187 779 175 93.5 210 128 203 568" />
        <shape m="3482" n="5952" k="1350" transposed="true" transposed_a="true" microseconds="1688 1480 3431 2206 3420 1396 2101 1747 1363 2304 1604 5128 2187 1517 1311" />
        <shape m="435" n="40" k="9400" transposed="true" transposed_a="true" microseconds="26.3 28.2 44.5 25.7 93.1 491 46.7 208 1195 47.0 43.8 45.8 166 401 877" />
        <shape m="80" n="160" k="320" aligned="true" microseconds="13.7 14.2 15.0 14.3 6.65 19.4 13.8 10.3 39.4 11.1 16.4 14.2 9.00 10.4 34.2" />
        <shape m="5120" n="3072" k="2176" aligned="true" transposed="true" transposed_a="true" microseconds="1968 1576 3912 2557 3911 1506 2414 2014 1471 3665 2053 6078 2550 1677 1636" />
        <shape m="28" n="20" k="14976" aligned="true" transposed="true" transposed_a="true" microseconds="14.6 19.8 14.7 14.9 164 766 16.8 353 1830 24.0 30.3 18.2 290 700 1617" />
        <shape m="224" n="8320" k="64" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="13.3 11.3 19.8 14.9 19.8 11.0 13.2 13.4 14.2 16.8 11.8 27.6 14.8 12.0 11.2" />
        <shape m="14592" n="56" k="448" aligned="true" microseconds="30.8 37.9 53.1 32.5 53.0 25.5 59.7 29.6 65.5 46.4 53.8 62.4 32.6 27.2 43.5" />
        <shape m="16" n="1152" k="3200" aligned="true" microseconds="30.7 26.2 22.2 29.7 41.6 195 20.3 84.4 485 25.5 35.1 123 68.5 124 356" />
        <shape m="135" n="10" k="153768" transposed="true" transposed_a="true" microseconds="73.5 98.9 109 57.6 2734 7744 201 5418 20108 104 232 102 3393 6405 13789" />
        <shape m="8648" n="211" k="96" aligned="true" transposed="true" transposed_a="true" microseconds="16.9 19.0 26.3 20.7 26.4 18.3 21.2 17.0 22.4 26.3 21.6 36.8 20.6 18.0 23.2" />
        <shape m="48" n="4224" k="640" aligned="true" transposed="true" transposed_b="true" microseconds="17.7 21.1 18.3 19.0 18.4 33.5 21.5 15.9 91.3 16.7 22.9 53.8 14.4 21.9 62.0" />
        <shape m="3072" n="28" k="4736" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="39.5 51.2 92.3 48.0 92.3 239 127 169 593 64.1 186 89.4 111 181 427" />
        <shape m="384" n="512" k="32512" aligned="true" microseconds="420 307 810 520 805 1557 541 1070 3982 944 699 1184 679 1184 3045" />
        <shape m="896" n="1536" k="1024" aligned="true" transposed="true" transposed_a="true" microseconds="104 101 171 127 166 106 126 103 147 183 110 261 127 91.1 103" />
        <shape m="40" n="80" k="334208" aligned="true" transposed="true" transposed_a="true" transposed_b="true" microseconds="133 138 356 139 5631 16477 145 11103 38227 161 214 600 6967 12104 29239" />
        <shape m="2304" n="1664" k="224" aligned="true" microseconds="56.3 56.6 109 63.4 108 46.9 70.5 54.7 45.9 98.6 60.7 131 63.3 52.6 44.7" />
        <shape m="320" n="12" k="1408" aligned="true" microseconds="12.9 12.7 12.9 12.7 16.3 71.1 13.2 31.1 178 21.7 29.4 12.9 26.5 45.7 128" />
        <shape m="3968" n="112" k="11136" aligned="true" microseconds="355 284 661 409 656 560 455 394 1584 660 465 903 402 409 1033" />
        <shape m="31744" n="16" k="48" aligned="true" transposed="true" transposed_a="true" microseconds="7.69 8.47 7.26 6.12 7.10 8.07 17.3 6.53 11.8 11.1 13.9 7.38 6.07 8.30 12.0" />
        <shape m="512" n="6272" k="2304" aligned="true" transposed="true" transposed_a="true" microseconds="463 364 914 596 912 349 555 475 420 859 550 1396 594 439 467" />
        <shape m="64" n="40" k="16384" aligned="true" transposed="true" transposed_b="true" microseconds="13.8 17.1 16.0 13.5 152 764 18.5 326 1818 15.8 22.1 20.9 252 481 1486" />
        <shape m="23" n="17019" k="72" microseconds="11.7 11.4 9.76 12.0 9.83 15.6 10.6 9.86 17.2 10.9 11.2 29.0 12.1 11.6 17.6" />
        <shape m="1472" n="8" k="500" aligned="true" microseconds="13.6 14.2 13.1 14.4 8.46 29.9 17.3 14.5 72.5 15.6 21.5 13.7 12.2 20.1 51.4" />
        <shape m="192" n="160" k="3456" aligned="true" transposed="true" transposed_a="true" microseconds="18.1 18.6 25.6 15.9 35.1 183 23.9 74.4 436 23.9 31.9 34.8 59.9 143 337" />
        <shape m="12" n="20" k="168832" aligned="true" transposed="true" transposed_a="true" microseconds="41.3 51.5 24.5 40.2 1592 8452 43.7 3469 19058 28.9 50.8 78.2 2765 6704 15198" />
      </measured>
    </operation>
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" vector_width="2" group_rows="32" group_cols="8" fetch="local">
        <when transposed="true" min_m="64" min_n="64" />
      </kernel>
      <kernel template="matrix_axpy" vector_width="2" group_rows="128" steps="4">
        <when aligned="false" max_n="1" min_elements="2000000" />
      </kernel>
    </operation>
    <operation name="reduction">
      <kernel template="reduction" vector_width="4" group_rows="512" unroll="4" split_depth="8192" split_groups="32">
        <when min_m="16000000" />
      </kernel>
    </operation>
    <operation name="gemv" type="f16 bf16">
      <kernel template="gemv" vector_width="8" group_rows="32" group_cols="32" unroll="4" split_depth="256" split_groups="2">
        <when transposed_a="false" revisited="false" structured="false" min_m="4096" max_m="65536" min_k="1024" />
      </kernel>
      <kernel template="gemv" vector_width="8" group_rows="16" group_cols="64" unroll="4" split_depth="256" split_groups="2">
        <when transposed_a="false" revisited="false" structured="false" min_m="512" max_m="4095" min_k="1024" />
      </kernel>
      <kernel template="gemv" vector_width="8" group_rows="8" group_cols="32" unroll="4" split_depth="128" split_groups="8">
        <when transposed_a="false" revisited="false" structured="false" min_m="64" max_m="16383" />
      </kernel>
    </operation>
    <operation name="gemv">
      <kernel template="gemv" vector_width="4" group_rows="512" unroll="2" kept="48">
        <when transposed_a="true" revisited="true" aligned="false" min_k="5633" max_k="24576" />
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="1024" unroll="2" kept="32">
        <when transposed_a="true" revisited="true" min_k="16385" />
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="512" unroll="2" kept="32">
        <when transposed_a="true" revisited="true" min_k="8193" />
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="64" unroll="2" kept="64">
        <when transposed_a="false" revisited="true" min_m="64" min_k="513" max_k="2048" />
      </kernel>
      <!-- Lines that lie side by side and are not split need large work-groups to fill the card. -->
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="64" unroll="4">
        <when transposed_a="false" revisited="true" min_m="64" min_k="2049" />
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="32" group_cols="32" unroll="2" split_depth="2048" split_groups="2">
        <when transposed_a="false" revisited="false" aligned="false" min_m="2048" max_m="16384" min_k="1024" />
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="8" group_cols="128" unroll="8" split_depth="4096" split_groups="2">
        <when transposed_a="false" revisited="false" aligned="true" min_m="3072" max_m="32768" min_k="1024" />
      </kernel>
      <kernel template="gemv" vector_width="4" group_rows="2" group_cols="128" unroll="4" split_depth="2048" split_groups="4">
        <when transposed_a="false" revisited="false" aligned="true" min_m="256" max_m="3071" min_k="512" max_k="12288" />
      </kernel>
    </operation>
    <operation name="symv" type="f32">
      <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="16" streams="8" />
    </operation>
    <operation name="symv" type="f64">
      <kernel template="symv" block="128" vector_width="4" group_rows="32" group_cols="8" streams="4" />
    </operation>
    <!-- A work-group that has started runs to its end on this card, so tickets are safe. -->
    <operation name="trsv" type="f32">
      <kernel template="trsv" block="64" lanes="8" by_ticket="true" />
    </operation>
    <operation name="trsv">
      <kernel template="trsv" block="48" lanes="6" by_ticket="true" />
      <kernel template="trsv" block="32" lanes="8" by_ticket="true" />
    </operation>
    <operation name="trsm" type="f32">
      <kernel template="trsm" block="32" block_cols="32" tile_rows="4" tile_cols="4">
        <when max_m="128" min_elements="1048577" />
      </kernel>
      <!-- For these any kernel is as fast. With this one, LU builds no other. -->
      <kernel template="trsm" block="64" block_cols="16" tile_rows="4" tile_cols="2" lanes="2" store="buffer" by_ticket="true" chunk_rows="1024">
        <when max_m="64" max_elements="16384" />
        <when max_m="256" min_n="128" max_elements="65536" />
      </kernel>
      <kernel template="trsm" block="64" block_cols="4" tile_rows="4" lanes="4" by_ticket="true">
        <when max_n="64" />
      </kernel>
      <kernel template="trsm" block="64" block_cols="8" tile_rows="4" tile_cols="2" lanes="4" by_ticket="true">
        <when max_n="384" />
      </kernel>
      <kernel template="trsm" block="64" block_cols="16" tile_rows="4" tile_cols="2" lanes="2" store="buffer" by_ticket="true" chunk_rows="1024">
        <when max_n="2559" />
      </kernel>
      <kernel template="trsm" block="64" block_cols="32" tile_rows="4" tile_cols="4" store="buffer" chunk_rows="512" />
    </operation>
    <operation name="trsm" type="f64">
      <kernel template="trsm_mma" block="32" block_cols="64" chunk_rows="256">
        <when min_m="97" min_n="385" />
      </kernel>
    </operation>
    <operation name="trsm">
      <kernel template="trsm" block="32" block_cols="8" tile_rows="2" tile_cols="2" lanes="4" by_ticket="true">
        <when max_n="384" />
      </kernel>
      <kernel template="trsm" block="32" block_cols="32" tile_rows="2" tile_cols="4" lanes="2" store="buffer" chunk_rows="256" />
      <kernel template="trsm" block="32" block_cols="16" tile_rows="2" tile_cols="2" store="buffer" chunk_rows="256" />
    </operation>
    <operation name="gemm" type="f32">
      <as_gemv>
        <when max_m="256" max_n="2" min_k="131072" />
      </as_gemv>
      <!-- Accumulators need registers too, so under a reduction the tile is smaller. -->
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="8" tile_rows="8" tile_cols="8" vector_width="4" lane_rows="2" fetch_depth="8">
        <when reduced="true" min_m="128" min_n="33" min_elements="1000000" />
      </kernel>
    </operation>
    <operation name="gemm" type="c64">
      <kernel template="gemm" block_rows="128" block_cols="128" block_depth="8" tile_rows="8" tile_cols="8" vector_width="4" lane_rows="4" fetch_depth="8" panel_blocks="8">
        <when min_m="128" min_n="128" min_elements="3300000" />
      </kernel>
      <kernel template="gemm" block_rows="64" block_cols="64" block_depth="8" tile_rows="8" tile_cols="4" vector_width="4" lane_rows="4" fetch_depth="8" panel_blocks="8">
        <when min_m="64" min_n="64" min_elements="500000" />
      </kernel>
    </operation>
    <operation name="gemm" precision="tf32">
      <kernel template="gemm_wgmma" block_rows="256" block_cols="128" stages="4" vector_width="4" panel_blocks="16">
        <when min_m="512" min_n="512" min_k="256" min_elements="3000000" />
      </kernel>
    </operation>
    <operation name="gemm" precision="split">
      <kernel template="gemm_wgmma" block_rows="128" block_cols="128" stages="6" vector_width="4" panel_blocks="8">
        <when min_m="512" min_n="512" min_k="256" min_elements="1000000" />
      </kernel>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="4" panel_blocks="8" slab_unroll="2" split_depth="128" split_groups="4">
        <when max_elements="200000" min_k="1025" />
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="2" tile_cols="2" vector_width="2" lane_rows="2" fetch_depth="4" panel_blocks="8" slab_unroll="2">
        <when max_elements="200000" />
        <when max_m="32" />
        <when max_n="32" />
      </kernel>
      <kernel template="gemm" block_rows="32" block_cols="32" block_depth="16" tile_rows="4" tile_cols="4" vector_width="2" lane_rows="2" fetch_depth="4" panel_blocks="8">
        <when max_elements="600000" />
      </kernel>
      <kernel template="gemm" block_rows="128" block_cols="64" block_depth="8" tile_rows="8" tile_cols="8" vector_width="2" lane_rows="2" fetch_depth="4" panel_blocks="8" slab_unroll="2" />
    </operation>
  </profile>
</profiles>
