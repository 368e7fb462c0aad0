<?xml version="1.0"?>
<profiles version="1">
  <!-- Measured on an AMD EPYC (Zen 3) with PoCL 3.1. A tile is 12 of AVX2's 16 registers, and a
       block's share of A a quarter of the second-level cache. -->
  <profile architecture="simd256" kind="cpu">
    <operation name="gemm">
      <kernel template="gemm_direct" tile_rows="4" tile_cols="4" steps="2048">
        <when min_m="4" max_m="4" max_n="4" max_k="8" min_elements="1024" />
      </kernel>
      <kernel template="gemm_direct" tile_rows="3" tile_cols="3" steps="2048">
        <when max_m="6" max_n="6" max_k="8" min_elements="1024" />
      </kernel>
    </operation>
    <operation name="trsm" type="c128">
      <measured reach="2">
        <kernel template="trsm_cpu" vector_width="4" tile_rows="4" tile_cols="4" workers="64" chunk_rows="256" />
        <kernel template="trsm_cpu" vector_width="4" tile_rows="4" tile_cols="4" workers="64" chunk_rows="128" />
        <shape m="512" n="512" structured="true" microseconds="9880 9868" />
        <shape m="512" n="64" structured="true" microseconds="2389 1914" />
        <shape m="512" n="512" transposed="true" transposed_a="true" structured="true" microseconds="10601 10827" />
        <shape m="512" n="8" structured="true" microseconds="391 465" />
        <shape m="512" n="64" structured="true" microseconds="1669 1793" />
        <shape m="128" n="512" transposed="true" structured="true" microseconds="1440 1440" />
        <shape m="64" n="64" elements="524288" structured="true" microseconds="4931 4931" />
        <shape m="256" n="512" structured="true" microseconds="9880 9868" />
        <shape m="128" n="512" structured="true" microseconds="9880 9868" />
        <shape m="256" n="64" structured="true" microseconds="2389 1914" />
        <shape m="128" n="64" structured="true" microseconds="2389 1914" />
        <shape m="256" n="512" transposed="true" transposed_a="true" structured="true" microseconds="10601 10827" />
        <shape m="256" n="8" structured="true" microseconds="391 465" />
      </measured>
    </operation>
    <operation name="trsm" type="f64">
      <measured reach="2">
        <kernel template="trsm_cpu" vector_width="4" tile_rows="6" tile_cols="8" workers="64" chunk_rows="256" />
        <shape m="704" n="704" structured="true" microseconds="7514" />
        <shape m="704" n="64" structured="true" microseconds="1075" />
        <shape m="704" n="704" transposed="true" transposed_a="true" structured="true" microseconds="7346" />
        <shape m="704" n="8" structured="true" microseconds="300" />
        <shape m="704" n="88" structured="true" microseconds="1551" />
        <shape m="128" n="704" transposed="true" structured="true" microseconds="530" />
        <shape m="64" n="64" elements="720896" structured="true" microseconds="4271" />
        <shape m="384" n="704" structured="true" microseconds="7514" />
        <shape m="256" n="704" structured="true" microseconds="7514" />
        <shape m="128" n="704" structured="true" microseconds="7514" />
        <shape m="320" n="704" structured="true" microseconds="7514" />
        <shape m="64" n="704" structured="true" microseconds="7514" />
        <shape m="384" n="64" structured="true" microseconds="1075" />
        <shape m="256" n="64" structured="true" microseconds="1075" />
        <shape m="128" n="64" structured="true" microseconds="1075" />
        <shape m="320" n="64" structured="true" microseconds="1075" />
        <shape m="64" n="64" structured="true" microseconds="1075" />
        <shape m="320" n="704" transposed="true" transposed_a="true" structured="true" microseconds="7346" />
        <shape m="64" n="704" transposed="true" transposed_a="true" structured="true" microseconds="7346" />
        <shape m="256" n="704" transposed="true" transposed_a="true" structured="true" microseconds="7346" />
        <shape m="384" n="704" transposed="true" transposed_a="true" structured="true" microseconds="7346" />
        <shape m="128" n="704" transposed="true" transposed_a="true" structured="true" microseconds="7346" />
        <shape m="384" n="8" structured="true" microseconds="300" />
        <shape m="256" n="8" structured="true" microseconds="300" />
        <shape m="128" n="8" structured="true" microseconds="300" />
        <shape m="320" n="8" structured="true" microseconds="300" />
        <shape m="64" n="8" structured="true" microseconds="300" />
        <shape m="384" n="88" structured="true" microseconds="1551" />
        <shape m="256" n="88" structured="true" microseconds="1551" />
        <shape m="128" n="88" structured="true" microseconds="1551" />
        <shape m="320" n="88" structured="true" microseconds="1551" />
        <shape m="64" n="88" structured="true" microseconds="1551" />
      </measured>
    </operation>
    <operation name="trsm" type="c64">
      <measured reach="2">
        <kernel template="trsm_cpu" vector_width="8" tile_rows="4" tile_cols="8" workers="64" chunk_rows="256" />
        <kernel template="trsm_cpu" vector_width="8" tile_rows="4" tile_cols="8" workers="64" chunk_rows="512" />
        <shape m="704" n="704" structured="true" microseconds="12588 13928" />
        <shape m="704" n="64" structured="true" microseconds="2146 2094" />
        <shape m="704" n="704" transposed="true" transposed_a="true" structured="true" microseconds="14679 14870" />
        <shape m="704" n="8" structured="true" microseconds="554 580" />
        <shape m="704" n="88" structured="true" microseconds="3020 3077" />
        <shape m="128" n="704" transposed="true" structured="true" microseconds="998 998" />
        <shape m="64" n="64" elements="720896" structured="true" microseconds="3642 3642" />
        <shape m="384" n="704" structured="true" microseconds="12588 13928" />
        <shape m="256" n="704" structured="true" microseconds="12588 13928" />
        <shape m="128" n="704" structured="true" microseconds="12588 13928" />
        <shape m="320" n="704" structured="true" microseconds="12588 13928" />
        <shape m="64" n="704" structured="true" microseconds="12588 13928" />
        <shape m="384" n="64" structured="true" microseconds="2146 2094" />
        <shape m="320" n="64" structured="true" microseconds="2146 2094" />
        <shape m="320" n="704" transposed="true" transposed_a="true" structured="true" microseconds="14679 14870" />
        <shape m="64" n="704" transposed="true" transposed_a="true" structured="true" microseconds="14679 14870" />
        <shape m="256" n="704" transposed="true" transposed_a="true" structured="true" microseconds="14679 14870" />
        <shape m="384" n="704" transposed="true" transposed_a="true" structured="true" microseconds="14679 14870" />
        <shape m="128" n="704" transposed="true" transposed_a="true" structured="true" microseconds="14679 14870" />
        <shape m="384" n="8" structured="true" microseconds="554 580" />
        <shape m="256" n="8" structured="true" microseconds="554 580" />
        <shape m="128" n="8" structured="true" microseconds="554 580" />
        <shape m="320" n="8" structured="true" microseconds="554 580" />
        <shape m="64" n="8" structured="true" microseconds="554 580" />
        <shape m="384" n="88" structured="true" microseconds="3020 3077" />
        <shape m="256" n="88" structured="true" microseconds="3020 3077" />
        <shape m="128" n="88" structured="true" microseconds="3020 3077" />
        <shape m="320" n="88" structured="true" microseconds="3020 3077" />
        <shape m="64" n="88" structured="true" microseconds="3020 3077" />
      </measured>
    </operation>
    <operation name="trsm" type="f32">
      <measured reach="2">
        <kernel template="trsm_cpu" vector_width="8" tile_rows="6" tile_cols="16" workers="64" chunk_rows="512" />
        <kernel template="trsm_cpu" vector_width="1" tile_rows="4" tile_cols="16" workers="64" chunk_rows="1024" />
        <kernel template="trsm_cpu" vector_width="16" tile_rows="6" tile_cols="16" workers="16" chunk_rows="512" />
        <shape m="1024" n="1024" structured="true" microseconds="13357 13861 12712" />
        <shape m="1024" n="64" structured="true" microseconds="811 1115 871" />
        <shape m="1024" n="1024" transposed="true" transposed_a="true" structured="true" microseconds="10088 15196 10277" />
        <shape m="1024" n="8" structured="true" microseconds="626 1148 842" />
        <shape m="1024" n="128" structured="true" microseconds="2101 2669 2120" />
        <shape m="128" n="1024" transposed="true" structured="true" microseconds="546 1777 5272" />
        <shape m="64" n="64" elements="1048576" structured="true" microseconds="3453 3148 6254" />
        <shape m="512" n="1024" structured="true" microseconds="13357 13861 12712" />
        <shape m="512" n="64" structured="true" microseconds="811 1115 871" />
        <shape m="512" n="1024" transposed="true" transposed_a="true" structured="true" microseconds="10088 15196 10277" />
        <shape m="512" n="8" structured="true" microseconds="626 1148 842" />
        <shape m="512" n="128" structured="true" microseconds="2101 2669 2120" />
      </measured>
    </operation>
    <operation name="trsv" type="c128">
      <measured reach="2">
        <kernel template="trsv_cpu" vector_width="8" streams="8" chunk_rows="2048" />
        <kernel template="trsv_cpu" vector_width="4" streams="8" chunk_rows="2048" />
        <shape m="2048" n="1" structured="true" microseconds="2308 2459" />
        <shape m="2048" n="1" transposed="true" transposed_a="true" structured="true" microseconds="2140 2026" />
        <shape m="256" n="1" structured="true" microseconds="36.0 36.8" />
      </measured>
    </operation>
    <operation name="trsv" type="f64">
      <measured reach="2">
        <kernel template="trsv_cpu" vector_width="8" streams="8" chunk_rows="2048" />
        <shape m="2816" n="1" structured="true" microseconds="1526" />
        <shape m="2816" n="1" transposed="true" transposed_a="true" structured="true" microseconds="2217" />
        <shape m="352" n="1" structured="true" microseconds="26.5" />
        <shape m="1408" n="1" structured="true" microseconds="1526" />
        <shape m="1408" n="1" transposed="true" transposed_a="true" structured="true" microseconds="2217" />
      </measured>
    </operation>
    <operation name="trsv" type="c64">
      <measured reach="2">
        <kernel template="trsv_cpu" vector_width="8" streams="8" chunk_rows="0" />
        <shape m="2816" n="1" structured="true" microseconds="2117" />
        <shape m="2816" n="1" transposed="true" transposed_a="true" structured="true" microseconds="2276" />
        <shape m="352" n="1" structured="true" microseconds="42.0" />
      </measured>
    </operation>
    <operation name="trsv" type="f32">
      <measured reach="2">
        <kernel template="trsv_cpu" vector_width="8" streams="8" chunk_rows="0" />
        <kernel template="trsv_cpu" vector_width="16" streams="8" chunk_rows="0" />
        <shape m="4096" n="1" structured="true" microseconds="1422 1362" />
        <shape m="4096" n="1" transposed="true" transposed_a="true" structured="true" microseconds="1538 1775" />
        <shape m="512" n="1" structured="true" microseconds="19.3 19.9" />
      </measured>
    </operation>
    <operation name="symv" type="c128">
      <measured reach="2">
        <kernel template="symv" block="512" vector_width="8" group_rows="1" group_cols="1" streams="4" />
        <shape m="2048" n="1" transposed="true" structured="true" microseconds="2021" />
        <shape m="256" n="1" transposed="true" structured="true" microseconds="249" />
      </measured>
    </operation>
    <operation name="symv" type="f64">
      <measured reach="2">
        <kernel template="symv" block="512" vector_width="8" group_rows="1" group_cols="1" streams="4" />
        <shape m="2816" n="1" transposed="true" structured="true" microseconds="2891" />
        <shape m="352" n="1" transposed="true" structured="true" microseconds="107" />
      </measured>
    </operation>
    <operation name="symv" type="c64">
      <measured reach="2">
        <kernel template="symv" block="512" vector_width="8" group_rows="1" group_cols="1" streams="4" />
        <shape m="2816" n="1" transposed="true" structured="true" microseconds="3800" />
        <shape m="352" n="1" transposed="true" structured="true" microseconds="302" />
      </measured>
    </operation>
    <operation name="symv" type="f32">
      <measured reach="2">
        <kernel template="symv" block="128" vector_width="8" group_rows="1" group_cols="1" streams="4" />
        <kernel template="symv" block="512" vector_width="8" group_rows="1" group_cols="1" streams="4" />
        <shape m="4096" n="1" transposed="true" structured="true" microseconds="4393 3682" />
        <shape m="512" n="1" transposed="true" structured="true" microseconds="80.5 136" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="c128">
      <measured reach="2">
        <kernel template="row_groups" group_size="1" item_cols="1024" split_depth="1024" />
        <kernel template="row_groups" group_size="1" item_cols="8" split_depth="1024" />
        <shape m="61" n="64" microseconds="5946 2183" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="1114 6494" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="f64">
      <measured reach="2">
        <kernel template="row_groups" group_size="1" item_cols="8" split_depth="1024" />
        <kernel template="row_groups" group_size="1" item_cols="1024" split_depth="1024" />
        <shape m="61" n="64" microseconds="2831 10987" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="4957 2083" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="c64">
      <measured reach="2">
        <kernel template="row_groups" group_size="1" item_cols="1024" split_depth="1024" />
        <kernel template="row_groups" group_size="1" item_cols="8" split_depth="1024" />
        <shape m="61" n="64" microseconds="9816 3619" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="2659 10719" />
      </measured>
    </operation>
    <operation name="sum_rows_by" type="f32">
      <measured reach="2">
        <kernel template="row_groups" group_size="1" item_cols="8" split_depth="1024" />
        <kernel template="row_groups" group_size="1" item_cols="1024" split_depth="1024" />
        <kernel template="row_groups" group_size="32" item_cols="4" split_depth="1024" />
        <shape m="61" n="64" microseconds="4738 10723 4596" />
        <shape m="61" n="64" transposed="true" transposed_a="true" microseconds="3921 2006 10706" />
      </measured>
    </operation>
    <operation name="gemv" type="c128">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="4" block_lines="2048" unroll="16" streams="4" prefetch="0" split_depth="0" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="2048" n="1" k="2048" elements="4194304" microseconds="2310 2385 2307" />
        <shape m="2048" n="1" k="2048" elements="4194304" transposed_a="true" microseconds="3124 3104 3081" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="130 159 134" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="133 106 137" />
        <shape m="65536" n="1" k="64" elements="4194304" microseconds="2956 3018 3202" />
        <shape m="65536" n="1" k="64" elements="4194304" transposed_a="true" microseconds="3164 2896 4063" />
        <shape m="64" n="1" k="65536" elements="4194304" microseconds="3219 3132 2744" />
        <shape m="64" n="1" k="65536" elements="4194304" transposed_a="true" microseconds="1808 1846 1859" />
        <shape m="4096" n="1" k="512" elements="2097152" microseconds="825 765 726" />
        <shape m="4096" n="1" k="512" elements="2097152" transposed_a="true" microseconds="734 747 704" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="76.8 94.4 78.8" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="72.6 113 74.4" />
      </measured>
    </operation>
    <operation name="gemv" type="f64">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="16" streams="8" prefetch="0" split_depth="0" split_groups="1" />
        <shape m="2816" n="1" k="2816" elements="7929856" microseconds="2607 3173 2622" />
        <shape m="2816" n="1" k="2816" elements="7929856" transposed_a="true" microseconds="3336 2916 3324" />
        <shape m="704" n="1" k="704" elements="495616" microseconds="120 122 106" />
        <shape m="704" n="1" k="704" elements="495616" transposed_a="true" microseconds="75.9 75.1 82.0" />
        <shape m="131072" n="1" k="64" elements="8388608" microseconds="3354 4494 3437" />
        <shape m="131072" n="1" k="64" elements="8388608" transposed_a="true" microseconds="3468 3286 3681" />
        <shape m="64" n="1" k="131072" elements="8388608" microseconds="3286 3346 3503" />
        <shape m="64" n="1" k="131072" elements="8388608" transposed_a="true" microseconds="2129 2084 2446" />
        <shape m="8192" n="1" k="512" elements="4194304" microseconds="849 996 854" />
        <shape m="8192" n="1" k="512" elements="4194304" transposed_a="true" microseconds="1535 1432 1680" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="66.1 66.9 49.1" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="45.4 38.8 47.3" />
      </measured>
    </operation>
    <operation name="gemv" type="c64">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="16" streams="8" prefetch="0" split_depth="0" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="16" streams="4" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="2816" n="1" k="2816" elements="7929856" microseconds="2959 2816 3424 3742" />
        <shape m="2816" n="1" k="2816" elements="7929856" transposed_a="true" microseconds="4189 4901 4876 3961" />
        <shape m="704" n="1" k="704" elements="495616" microseconds="134 133 125 138" />
        <shape m="704" n="1" k="704" elements="495616" transposed_a="true" microseconds="69.4 73.4 83.4 74.1" />
        <shape m="131072" n="1" k="64" elements="8388608" microseconds="4953 4355 6204 4570" />
        <shape m="131072" n="1" k="64" elements="8388608" transposed_a="true" microseconds="3977 4830 5732 3979" />
        <shape m="64" n="1" k="131072" elements="8388608" microseconds="3191 3594 4443 3245" />
        <shape m="64" n="1" k="131072" elements="8388608" transposed_a="true" microseconds="3498 4037 3576 3651" />
        <shape m="8192" n="1" k="512" elements="4194304" microseconds="1664 1426 1523 1660" />
        <shape m="8192" n="1" k="512" elements="4194304" transposed_a="true" microseconds="1076 1220 1104 977" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="55.1 53.7 47.4 55.4" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="41.3 48.4 54.0 43.6" />
      </measured>
    </operation>
    <operation name="gemv" type="f32">
      <measured reach="2">
        <when revisited="true" structured="false" />
        <kernel template="gemv_cpu" vector_width="16" block_lines="2048" unroll="16" streams="2" prefetch="64" split_depth="32768" split_groups="4" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="1024" unroll="8" streams="4" prefetch="64" split_depth="4096" split_groups="2" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="16" block_lines="2048" unroll="8" streams="4" prefetch="64" split_depth="32768" split_groups="2" />
        <shape m="4096" n="1" k="4096" elements="16777216" revisited="true" microseconds="11302 8041 6959 9381" />
        <shape m="4096" n="1" k="4096" elements="16777216" transposed_a="true" revisited="true" microseconds="5793 5374 5322 5522" />
        <shape m="1024" n="1" k="1024" elements="1048576" revisited="true" microseconds="250 303 278 243" />
        <shape m="1024" n="1" k="1024" elements="1048576" transposed_a="true" revisited="true" microseconds="167 169 257 184" />
        <shape m="262144" n="1" k="64" elements="16777216" revisited="true" microseconds="5649 4697 7378 4791" />
        <shape m="262144" n="1" k="64" elements="16777216" transposed_a="true" revisited="true" microseconds="6979 4014 4997 3975" />
        <shape m="64" n="1" k="262144" elements="16777216" revisited="true" microseconds="10910 14316 10696 10778" />
        <shape m="64" n="1" k="262144" elements="16777216" transposed_a="true" revisited="true" microseconds="5008 5095 4476 4563" />
        <shape m="16384" n="1" k="512" elements="8388608" revisited="true" microseconds="4317 4056 3565 4364" />
        <shape m="16384" n="1" k="512" elements="8388608" transposed_a="true" revisited="true" microseconds="2387 1955 2080 2254" />
        <shape m="512" n="1" k="512" elements="262144" revisited="true" microseconds="25.5 119 108 118" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" revisited="true" microseconds="52.3 62.2 53.3 55.1" />
      </measured>
    </operation>
    <operation name="gemv" type="f32">
      <measured reach="2">
        <when revisited="false" structured="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="8" streams="8" prefetch="0" split_depth="0" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="1024" unroll="64" streams="4" prefetch="256" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="16" block_lines="2048" unroll="32" streams="8" prefetch="0" split_depth="65536" split_groups="4" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="4096" n="1" k="4096" elements="16777216" microseconds="2796 3133 6051 2783 4022 3458" />
        <shape m="4096" n="1" k="4096" elements="16777216" transposed_a="true" microseconds="2907 2555 2995 2813 2470 2676" />
        <shape m="1024" n="1" k="1024" elements="1048576" microseconds="105 119 120 119 147 120" />
        <shape m="1024" n="1" k="1024" elements="1048576" transposed_a="true" microseconds="98.0 84.3 96.2 86.4 97.2 84.1" />
        <shape m="262144" n="1" k="64" elements="16777216" microseconds="3026 4007 3974 3046 3210 3358" />
        <shape m="262144" n="1" k="64" elements="16777216" transposed_a="true" microseconds="2780 2570 2491 2913 2876 2584" />
        <shape m="64" n="1" k="262144" elements="16777216" microseconds="2830 3485 3233 2702 2840 3148" />
        <shape m="64" n="1" k="262144" elements="16777216" transposed_a="true" microseconds="2774 2653 2884 3005 2654 2834" />
        <shape m="16384" n="1" k="512" elements="8388608" microseconds="1306 1473 2501 1288 1413 1531" />
        <shape m="16384" n="1" k="512" elements="8388608" transposed_a="true" microseconds="1316 1129 1233 1265 1171 1099" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="24.3 38.6 34.2 34.1 41.1 37.1" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="28.7 28.4 26.8 27.6 30.7 27.7" />
      </measured>
    </operation>
    <operation name="reduction" type="c128">
      <measured reach="2">
        <kernel template="reduction_cpu" vector_width="1" unroll="32" streams="2" prefetch="256" split_depth="4096" split_groups="2" />
        <kernel template="reduction_cpu" vector_width="4" unroll="32" streams="2" prefetch="256" split_depth="4096" split_groups="2" />
        <kernel template="reduction_cpu" vector_width="16" unroll="32" streams="1" prefetch="256" split_depth="65536" split_groups="1" />
        <shape m="4194304" n="1" microseconds="4733 4807 5446" />
        <shape m="65536" n="1" microseconds="48.5 53.8 46.4" />
        <shape m="40" n="16384" microseconds="371 353 557" />
      </measured>
    </operation>
    <operation name="reduction" type="f64">
      <measured reach="2">
        <kernel template="reduction_cpu" vector_width="16" unroll="16" streams="1" prefetch="64" split_depth="4096" split_groups="4" />
        <kernel template="reduction_cpu" vector_width="4" unroll="16" streams="8" prefetch="256" split_depth="65536" split_groups="1" />
        <kernel template="reduction_cpu" vector_width="16" unroll="32" streams="2" prefetch="256" split_depth="65536" split_groups="2" />
        <shape m="8388608" n="1" microseconds="7104 9803 7958" />
        <shape m="131072" n="1" microseconds="59.4 78.6 57.3" />
        <shape m="40" n="32768" microseconds="1003 927 1217" />
      </measured>
    </operation>
    <operation name="reduction" type="c64">
      <measured reach="2">
        <kernel template="reduction_cpu" vector_width="4" unroll="32" streams="2" prefetch="256" split_depth="4096" split_groups="2" />
        <kernel template="reduction_cpu" vector_width="16" unroll="32" streams="2" prefetch="256" split_depth="65536" split_groups="2" />
        <shape m="8388608" n="1" microseconds="4080 5112" />
        <shape m="131072" n="1" microseconds="53.6 50.1" />
        <shape m="40" n="32768" microseconds="537 1170" />
      </measured>
    </operation>
    <operation name="reduction" type="f32">
      <measured reach="2">
        <kernel template="reduction_cpu" vector_width="16" unroll="16" streams="4" prefetch="64" split_depth="4096" split_groups="2" />
        <kernel template="reduction_cpu" vector_width="8" unroll="4" streams="1" prefetch="256" split_depth="0" split_groups="1" />
        <kernel template="reduction_cpu" vector_width="8" unroll="32" streams="1" prefetch="256" split_depth="65536" split_groups="4" />
        <shape m="16777216" n="1" microseconds="5655 7609 6383" />
        <shape m="262144" n="1" microseconds="69.3 61.3 80.1" />
        <shape m="40" n="65536" microseconds="726 649 584" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="c128">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="16" group_rows="256" group_cols="1" row_groups="2" col_groups="64" steps="4" fetch="contiguous" prefetch="256" />
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1024" col_groups="1024" steps="2048" fetch="contiguous" prefetch="256" />
        <shape m="4194304" n="1" microseconds="15584 11930" />
        <shape m="2048" n="2048" transposed="true" microseconds="19677 30863" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="f64">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="8" group_rows="1" group_cols="2" row_groups="64" col_groups="0" steps="4" fetch="contiguous" prefetch="256" />
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1" col_groups="1024" steps="128" fetch="local" prefetch="32" />
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1024" col_groups="1024" steps="2048" fetch="contiguous" prefetch="256" />
        <shape m="8388608" n="1" microseconds="7899 12800 10019" />
        <shape m="2816" n="2816" transposed="true" microseconds="22219 17264 28883" />
        <shape m="2816" n="2816" microseconds="8093 11661 9346" />
        <shape m="131072" n="1" microseconds="97.3 84.6 81.1" />
        <shape m="352" n="352" transposed="true" microseconds="96.0 59.7 76.7" />
        <shape m="40" n="32768" microseconds="1299 1935 1162" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="c64">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1" col_groups="1024" steps="128" fetch="local" prefetch="32" />
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1024" col_groups="1024" steps="2048" fetch="contiguous" prefetch="256" />
        <shape m="8388608" n="1" microseconds="19267 15408" />
        <shape m="2816" n="2816" transposed="true" microseconds="26011 36520" />
      </measured>
    </operation>
    <operation name="matrix_axpy" type="f32">
      <measured reach="2">
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1" col_groups="1024" steps="128" fetch="local" prefetch="32" />
        <kernel template="matrix_axpy" vector_width="16" group_rows="1" group_cols="1" row_groups="1024" col_groups="1024" steps="2048" fetch="contiguous" prefetch="256" />
        <shape m="16777216" n="1" microseconds="14864 7681" />
        <shape m="4096" n="4096" transposed="true" microseconds="20424 67037" />
        <shape m="4096" n="4096" microseconds="11753 7710" />
        <shape m="262144" n="1" microseconds="109 79.0" />
        <shape m="512" n="512" transposed="true" microseconds="171 681" />
        <shape m="40" n="65536" microseconds="3111 1902" />
      </measured>
    </operation>
    <operation name="gemm" type="f32">
      <measured reach="2" compute_units="2">
        <when reduced="true" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8" split_depth="0" split_groups="1" />
        <shape m="65536" n="256" k="64" transposed="true" transposed_b="true" reduced="true" microseconds="26581" />
        <shape m="16384" n="1024" k="128" transposed="true" transposed_a="true" reduced="true" microseconds="49569" />
      </measured>
    </operation>
    <!-- A deep product that is little more than one block is shared out evenly only along its depth. -->
    <operation name="gemm" type="f32">
      <kernel template="gemm_cpu" block_rows="128" block_cols="132" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8" split_depth="2048" split_groups="2">
        <when min_m="65" max_m="128" min_n="65" max_n="132" min_k="4096" />
      </kernel>
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="132" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="8" prefetch="8" split_depth="2048" split_groups="2">
        <when min_m="65" max_m="128" min_n="65" max_n="132" min_k="4096" />
      </kernel>
    </operation>
    <operation name="gemm" type="c128">
      <measured compute_units="2">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="264" block_depth="128" tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="16" split_depth="256" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="128" block_depth="128" tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="192" tile_rows="8" tile_cols="2" vector_width="4" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" microseconds="100344 102182 115202" />
        <shape m="512" n="512" k="512" microseconds="12402 12941 13914" />
        <shape m="256" n="256" k="256" microseconds="1508 1575 1895" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="102670 104188 115447" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="101092 102310 121900" />
        <shape m="256" n="51" k="147" microseconds="216 218 258" />
        <shape m="48" n="640" k="640" microseconds="3875 3446 4236" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="4303 8047 10219" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="8335 16397 8881" />
        <shape m="5248" n="28" k="80" microseconds="2748 3638 2877" />
        <shape m="8" n="384" k="384" microseconds="246 303 327" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="1028 974 1079" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="710 626 685" />
        <shape m="768" n="16" k="512" microseconds="1457 1490 1569" />
        <shape m="128" n="224" k="2304" microseconds="6465 13316 10987" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="4794 8682 9357" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="925 911 952" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="8830 8893 9657" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="1813 1786 1873" />
        <shape m="40" n="56" k="3328" microseconds="831 1584 1696" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="2536 2331 2815" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="2368 2482 3638" />
        <shape m="640" n="80" k="1280" microseconds="4058 4288 7391" />
        <shape m="80" n="32" k="1792" microseconds="497 494 518" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="1154 1191 994" />
        <shape m="12" n="20" k="11136" transposed="true" transposed_a="true" transposed_b="true" microseconds="361 671 952" />
        <shape m="64" n="2944" k="40" microseconds="1028 1354 1115" />
        <shape m="2048" n="40" k="160" microseconds="2638 2710 2859" />
      </measured>
    </operation>
    <operation name="gemm" type="c64">
      <measured compute_units="2">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="180" block_depth="192" tile_rows="8" tile_cols="4" vector_width="8" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="348" block_depth="256" tile_rows="16" tile_cols="2" vector_width="8" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" microseconds="50828 59687" />
        <shape m="512" n="512" k="512" microseconds="6278 7033" />
        <shape m="256" n="256" k="256" microseconds="763 859" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="53557 59655" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="52077 60381" />
        <shape m="256" n="51" k="147" microseconds="108 117" />
        <shape m="48" n="640" k="640" microseconds="993 1101" />
        <shape m="1408" n="8" k="3072" microseconds="3278 3496" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="4607 6559" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="4804 2969" />
        <shape m="384" n="4" k="19328" microseconds="6103 5648" />
        <shape m="5248" n="28" k="80" microseconds="720 766" />
        <shape m="8" n="384" k="384" microseconds="102 153" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="606 750" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="185 234" />
        <shape m="768" n="16" k="512" microseconds="378 418" />
        <shape m="128" n="224" k="2304" microseconds="3057 3415" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="4995 5542" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="582 565" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="4993 5754" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="942 987" />
        <shape m="40" n="56" k="3328" microseconds="755 1011" />
        <shape m="6656" n="128" k="224" transposed="true" transposed_a="true" microseconds="9445 10176" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="1275 2439" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="1608 1764" />
        <shape m="640" n="80" k="1280" microseconds="3069 3470" />
        <shape m="80" n="32" k="1792" microseconds="233 304" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="633 690" />
      </measured>
    </operation>
    <operation name="gemm" type="f64">
      <measured compute_units="2">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="264" block_depth="256" tile_rows="8" tile_cols="4" vector_width="4" panel_tiles="8" prefetch="16" split_depth="2048" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="96" block_cols="348" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="132" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="8" prefetch="8" split_depth="2048" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="264" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="8" prefetch="8" split_depth="2048" split_groups="1" />
        <shape m="1024" n="1024" k="1024" microseconds="28977 28636 30014 27694" />
        <shape m="512" n="512" k="512" microseconds="3262 3270 3396 3241" />
        <shape m="256" n="256" k="256" microseconds="628 800 816 604" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="34216 35307 34944 33636" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="29312 30147 31694 30033" />
        <shape m="256" n="51" k="147" microseconds="63.6 79.9 62.2 63.9" />
        <shape m="48" n="640" k="640" microseconds="488 503 629 474" />
        <shape m="1408" n="8" k="3072" microseconds="2745 3063 3106 3180" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="1546 2149 1410 1642" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="1297 1287 1314 1486" />
        <shape m="384" n="4" k="19328" microseconds="5835 5568 6280 6164" />
        <shape m="5248" n="28" k="80" microseconds="571 588 562 633" />
        <shape m="8" n="384" k="384" microseconds="53.5 52.7 66.9 54.6" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="194 363 287 229" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="172 133 152 167" />
        <shape m="768" n="16" k="512" microseconds="308 342 316 323" />
        <shape m="128" n="224" k="2304" microseconds="2136 2176 2223 2166" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="1567 2320 1438 1433" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="365 356 400 360" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="3078 2740 2876 2972" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="773 935 940 911" />
        <shape m="40" n="56" k="3328" microseconds="442 466 471 468" />
        <shape m="6656" n="128" k="224" transposed="true" transposed_a="true" microseconds="6926 6021 5895 5910" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="734 643 613 693" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="885 1087 775 789" />
        <shape m="640" n="80" k="1280" microseconds="1695 2011 1675 1663" />
        <shape m="80" n="32" k="1792" microseconds="146 297 153 153" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="399 310 377 392" />
      </measured>
    </operation>
    <operation name="gemm" type="f32">
      <measured compute_units="2">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="192" block_cols="516" block_depth="128" tile_rows="16" tile_cols="4" vector_width="16" panel_tiles="8" prefetch="8" split_depth="2048" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="384" tile_rows="8" tile_cols="6" vector_width="8" panel_tiles="4" prefetch="8" split_depth="256" split_groups="4" />
        <kernel template="gemm_cpu" block_rows="96" block_cols="516" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="8" split_depth="0" split_groups="4" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="132" block_depth="128" tile_rows="16" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="0" split_depth="2048" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" microseconds="16629 24731 15734 17161 17738" />
        <shape m="512" n="512" k="512" microseconds="2452 2141 1892 1784 2197" />
        <shape m="256" n="256" k="256" microseconds="299 381 420 296 292" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="29111 35334 27861 30745 27434" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="13394 19704 13691 15035 13577" />
        <shape m="256" n="51" k="147" microseconds="53.4 63.3 324 52.3 51.6" />
        <shape m="48" n="640" k="640" microseconds="346 497 384 385 321" />
        <shape m="1408" n="8" k="3072" microseconds="2082 3315 2596 4142 2429" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="896 787 1045 815 1386" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="712 903 887 705 756" />
        <shape m="12" n="3456" k="4224" microseconds="4423 4526 3946 4616 4075" />
        <shape m="2176" n="896" k="256" transposed="true" transposed_a="true" microseconds="7438 9648 10554 8906 7216" />
        <shape m="5248" n="28" k="80" microseconds="171 214 162 163 238" />
        <shape m="8" n="384" k="384" microseconds="48.4 26.3 46.4 57.5 68.5" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="316 278 302 314 409" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="84.8 85.2 87.0 83.1 93.2" />
        <shape m="768" n="16" k="512" microseconds="162 193 166 167 172" />
        <shape m="128" n="224" k="2304" microseconds="926 1154 850 972 1577" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="816 652 511 601 939" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="141 158 127 129 137" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="1533 1761 1404 1468 1446" />
        <shape m="40" n="56" k="3328" microseconds="254 202 260 262 270" />
        <shape m="6656" n="128" k="224" transposed="true" transposed_a="true" microseconds="3319 4274 3692 3622 3192" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="394 229 420 427 416" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="764 670 602 716 591" />
        <shape m="48" n="320" k="20608" transposed="true" transposed_b="true" microseconds="7153 9415 8772 7997 10195" />
        <shape m="1664" n="3840" k="64" microseconds="10175 13476 10474 9737 11891" />
        <shape m="640" n="80" k="1280" microseconds="1708 2034 1749 1732 1699" />
        <shape m="448" n="2176" k="384" transposed="true" transposed_a="true" transposed_b="true" microseconds="5555 6938 5068 4854 4805" />
        <shape m="80" n="32" k="1792" microseconds="127 158 138 127 137" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="154 293 140 146 141" />
        <shape m="12" n="20" k="11136" transposed="true" transposed_a="true" transposed_b="true" microseconds="113 146 240 148 222" />
        <shape m="64" n="2944" k="40" microseconds="112 160 112 136 127" />
        <shape m="2048" n="40" k="160" microseconds="223 287 204 205 215" />
        <shape m="26" n="534" k="763" microseconds="104 158 102 136 165" />
        <shape m="160" n="4" k="16128" transposed="true" transposed_a="true" microseconds="718 603 533 857 525" />
        <shape m="4736" n="64" k="48" transposed="true" transposed_b="true" microseconds="176 235 174 160 233" />
        <shape m="16" n="768" k="224" microseconds="48.5 78.2 44.8 47.7 44.6" />
        <shape m="512" n="12" k="1024" microseconds="115 124 101 121 131" />
        <shape m="96" n="128" k="4736" microseconds="803 1237 1404 792 1312" />
        <shape m="1280" n="320" k="320" transposed="true" transposed_a="true" microseconds="1657 1927 1646 1847 1572" />
        <shape m="8" n="80" k="29696" microseconds="660 359 1082 708 969" />
        <shape m="270" n="1033" k="90" microseconds="332 455 372 336 375" />
        <shape m="112" n="448" k="128" microseconds="118 168 126 118 159" />
        <shape m="2304" n="20" k="40" transposed="true" transposed_a="true" microseconds="56.2 61.7 53.8 56.8 53.6" />
        <shape m="32" n="256" k="192" transposed="true" transposed_b="true" microseconds="37.1 45.2 36.0 21.5 53.3" />
      </measured>
    </operation>
    <operation name="gemm" type="f32">
      <as_gemv>
        <when max_n="4" min_m="256" min_k="256" />
      </as_gemv>
      <kernel template="gemm_cpu" block_rows="128" block_cols="132" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8" split_depth="2048" split_groups="2">
        <when max_m="256" max_n="264" min_k="4096" />
      </kernel>
      <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="16" prefetch="8" />
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="132" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="8" prefetch="8" split_depth="2048" split_groups="2">
        <when max_m="128" max_n="264" min_k="4096" />
      </kernel>
      <kernel template="gemm_cpu" block_rows="96" block_cols="348" block_depth="256" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8" />
    </operation>
    <operation name="gemm" type="c64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="348" block_depth="256" tile_rows="16" tile_cols="2" vector_width="8" panel_tiles="4" prefetch="8" />
    </operation>
    <operation name="gemm" type="c128">
      <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="192" tile_rows="8" tile_cols="2" vector_width="4" panel_tiles="4" prefetch="8" />
    </operation>
  </profile>
  <!-- The tables were measured on eight virtual cores of an Intel Xeon with PoCL 5.0. The other
       entries are not tuned: they have the blocks above, with tiles of 12 AVX-512 registers. -->
  <profile architecture="simd512" kind="cpu">
    <operation name="gemm_thin" type="f64">
      <unfused>
        <when min_n="17" />
      </unfused>
      <kernel template="gemm_thin_cpu" vector_width="8" unroll="8" block_cols="8" merge_depth="256" busy_groups="2" />
    </operation>
    <operation name="gemm_thin">
      <unfused>
        <when min_n="17" />
      </unfused>
      <kernel template="gemm_thin_cpu" vector_width="16" unroll="8" block_cols="8" merge_depth="256" busy_groups="2" />
    </operation>
    <operation name="gemm_gemm" type="f64">
      <unfused>
        <when max_m="15" />
      </unfused>
      <kernel template="gemm_gemm_cpu" vector_width="8" tile_vectors="4" tile_cols="4" block_keys="96" split_keys="1024" split_groups="2" />
    </operation>
    <operation name="gemm_gemm">
      <unfused>
        <when max_m="15" />
      </unfused>
      <kernel template="gemm_gemm_cpu" vector_width="16" tile_vectors="4" tile_cols="4" block_keys="96" split_keys="1024" split_groups="2" />
    </operation>
    <operation name="gemm">
      <kernel template="gemm_direct" tile_rows="4" tile_cols="4" steps="2048">
        <when min_m="4" max_m="4" max_n="4" max_k="8" min_elements="1024" />
      </kernel>
      <kernel template="gemm_direct" tile_rows="3" tile_cols="3" steps="2048">
        <when max_m="6" max_n="6" max_k="8" min_elements="1024" />
      </kernel>
    </operation>
    <operation name="symv" type="f32">
      <measured reach="2">
        <kernel template="symv" block="512" vector_width="8" group_rows="1" group_cols="1" streams="16" />
        <kernel template="symv" block="512" vector_width="8" group_rows="1" group_cols="1" streams="4" />
        <shape m="4096" n="1" transposed="true" structured="true" microseconds="1606 1704" />
        <shape m="512" n="1" transposed="true" structured="true" microseconds="175 169" />
      </measured>
    </operation>
    <operation name="gemv" type="f64">
      <measured reach="2">
        <when revisited="false" structured="false" generated="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="2" />
        <shape m="2816" n="1" k="2816" elements="7929856" microseconds="2396 2806 2756" />
        <shape m="2816" n="1" k="2816" elements="7929856" transposed_a="true" microseconds="2081 1634 1866" />
        <shape m="704" n="1" k="704" elements="495616" microseconds="138 141 152" />
        <shape m="704" n="1" k="704" elements="495616" transposed_a="true" microseconds="70.3 69.4 67.8" />
        <shape m="131072" n="1" k="64" elements="8388608" microseconds="1316 1416 1316" />
        <shape m="131072" n="1" k="64" elements="8388608" transposed_a="true" microseconds="1327 1211 1241" />
        <shape m="64" n="1" k="131072" elements="8388608" microseconds="1250 1287 1344" />
        <shape m="64" n="1" k="131072" elements="8388608" transposed_a="true" microseconds="1222 1397 1712" />
        <shape m="8192" n="1" k="512" elements="4194304" microseconds="538 586 619" />
        <shape m="8192" n="1" k="512" elements="4194304" transposed_a="true" microseconds="510 495 591" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="125 131 125" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="70.5 61.5 62.7" />
      </measured>
    </operation>
    <operation name="gemv" type="f32">
      <measured reach="2">
        <when revisited="true" structured="false" generated="false" />
        <kernel template="gemv_cpu" vector_width="16" block_lines="512" unroll="16" streams="1" prefetch="512" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="256" unroll="64" streams="4" prefetch="512" split_depth="32768" split_groups="2" />
        <kernel template="gemv_cpu" vector_width="16" block_lines="512" unroll="32" streams="1" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="4096" n="1" k="4096" elements="16777216" revisited="true" microseconds="5143 12605 6274" />
        <shape m="4096" n="1" k="4096" elements="16777216" transposed_a="true" revisited="true" microseconds="5322 4534 4906" />
        <shape m="1024" n="1" k="1024" elements="1048576" revisited="true" microseconds="540 719 467" />
        <shape m="1024" n="1" k="1024" elements="1048576" transposed_a="true" revisited="true" microseconds="258 296 260" />
        <shape m="262144" n="1" k="64" elements="16777216" revisited="true" microseconds="4500 5771 4624" />
        <shape m="262144" n="1" k="64" elements="16777216" transposed_a="true" revisited="true" microseconds="3594 3858 3765" />
        <shape m="64" n="1" k="262144" elements="16777216" transposed_a="true" revisited="true" microseconds="5057 4376 4659" />
        <shape m="16384" n="1" k="512" elements="8388608" revisited="true" microseconds="3269 7413 3664" />
        <shape m="16384" n="1" k="512" elements="8388608" transposed_a="true" revisited="true" microseconds="1813 2086 2326" />
        <shape m="512" n="1" k="512" elements="262144" revisited="true" microseconds="121 158 133" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" revisited="true" microseconds="98.4 111 105" />
        <shape m="262144" n="1" k="16" elements="4194304" transposed_a="true" revisited="true" microseconds="1557 1407 1654" />
        <shape m="16384" n="1" k="256" elements="4194304" transposed_a="true" revisited="true" microseconds="933 1058 1005" />
        <shape m="1024" n="1" k="4096" elements="4194304" transposed_a="true" revisited="true" microseconds="898 1067 1002" />
      </measured>
    </operation>
    <operation name="gemv" type="f32">
      <measured reach="2">
        <when revisited="false" structured="false" generated="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="256" unroll="64" streams="4" prefetch="512" split_depth="32768" split_groups="2" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="4096" n="1" k="4096" elements="16777216" microseconds="5742 2162 2738" />
        <shape m="4096" n="1" k="4096" elements="16777216" transposed_a="true" microseconds="1373 2082 1761" />
        <shape m="1024" n="1" k="1024" elements="1048576" microseconds="131 144 146" />
        <shape m="1024" n="1" k="1024" elements="1048576" transposed_a="true" microseconds="65.5 73.3 69.2" />
        <shape m="262144" n="1" k="64" elements="16777216" microseconds="1792 1371 1463" />
        <shape m="262144" n="1" k="64" elements="16777216" transposed_a="true" microseconds="1101 1225 1281" />
        <shape m="64" n="1" k="262144" elements="16777216" microseconds="1030 1248 1986" />
        <shape m="64" n="1" k="262144" elements="16777216" transposed_a="true" microseconds="966 1149 1321" />
        <shape m="16384" n="1" k="512" elements="8388608" microseconds="983 572 660" />
        <shape m="16384" n="1" k="512" elements="8388608" transposed_a="true" microseconds="440 489 471" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="52.3 116 119" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="52.1 51.9 50.7" />
      </measured>
    </operation>
    <operation name="gemv" type="c128">
      <measured reach="2">
        <when revisited="false" structured="false" generated="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" prefetch="64" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="2048" n="1" k="2048" elements="4194304" microseconds="1778 1884" />
        <shape m="2048" n="1" k="2048" elements="4194304" transposed_a="true" microseconds="1746 1868" />
        <shape m="512" n="1" k="512" elements="262144" microseconds="161 158" />
        <shape m="512" n="1" k="512" elements="262144" transposed_a="true" microseconds="71.4 72.4" />
        <shape m="65536" n="1" k="64" elements="4194304" microseconds="1487 1727" />
        <shape m="65536" n="1" k="64" elements="4194304" transposed_a="true" microseconds="1370 1512" />
        <shape m="64" n="1" k="65536" elements="4194304" microseconds="1499 1660" />
        <shape m="64" n="1" k="65536" elements="4194304" transposed_a="true" microseconds="1377 1802" />
        <shape m="4096" n="1" k="512" elements="2097152" microseconds="690 677" />
        <shape m="4096" n="1" k="512" elements="2097152" transposed_a="true" microseconds="488 523" />
      </measured>
    </operation>
    <operation name="gemv" type="c64">
      <measured reach="2">
        <when revisited="false" structured="false" generated="false" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" prefetch="0" split_depth="32768" split_groups="1" />
        <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" prefetch="0" split_depth="32768" split_groups="1" />
        <shape m="2816" n="1" k="2816" elements="7929856" microseconds="2017 2562" />
        <shape m="2816" n="1" k="2816" elements="7929856" transposed_a="true" microseconds="2032 1990" />
        <shape m="704" n="1" k="704" elements="495616" microseconds="140 144" />
        <shape m="704" n="1" k="704" elements="495616" transposed_a="true" microseconds="70.6 68.2" />
        <shape m="131072" n="1" k="64" elements="8388608" microseconds="1784 1919" />
        <shape m="131072" n="1" k="64" elements="8388608" transposed_a="true" microseconds="1276 1279" />
        <shape m="64" n="1" k="131072" elements="8388608" microseconds="1371 1442" />
        <shape m="64" n="1" k="131072" elements="8388608" transposed_a="true" microseconds="1436 1748" />
      </measured>
    </operation>
    <operation name="gemm" type="c128">
      <measured compute_units="8">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="64" tile_rows="4" tile_cols="8" vector_width="4" panel_tiles="1" prefetch="0" split_depth="256" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="128" block_depth="128" tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" microseconds="33408 37159" />
        <shape m="512" n="512" k="512" microseconds="5340 5076" />
        <shape m="256" n="256" k="256" microseconds="936 833" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="36037 37150" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="33562 39383" />
        <shape m="256" n="51" k="147" microseconds="143 142" />
        <shape m="48" n="640" k="640" microseconds="1074 1234" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="2075 10986" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="2201 1786" />
        <shape m="5248" n="28" k="80" microseconds="799 733" />
        <shape m="8" n="384" k="384" microseconds="272 213" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="320 836" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="201 236" />
        <shape m="768" n="16" k="512" microseconds="370 400" />
        <shape m="128" n="224" k="2304" microseconds="3156 3839" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="2852 12285" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="623 523" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="3094 3442" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="1176 814" />
        <shape m="40" n="56" k="3328" microseconds="571 2310" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="1779 1279" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="1701 1730" />
        <shape m="640" n="80" k="1280" microseconds="2604 2891" />
        <shape m="80" n="32" k="1792" microseconds="289 769" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="471 702" />
        <shape m="12" n="20" k="11136" transposed="true" transposed_a="true" transposed_b="true" microseconds="333 1292" />
        <shape m="64" n="2944" k="40" microseconds="590 481" />
        <shape m="2048" n="40" k="160" microseconds="771 847" />
      </measured>
    </operation>
    <operation name="gemm" type="f64">
      <measured compute_units="8">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="64" tile_rows="24" tile_cols="4" vector_width="8" panel_tiles="8" prefetch="2" split_depth="512" split_groups="4" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="12" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="2" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="128" tile_rows="24" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="2" split_depth="512" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="264" block_depth="256" tile_rows="64" tile_cols="2" vector_width="16" panel_tiles="1" prefetch="2" split_depth="2048" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="264" block_depth="128" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="2" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="264" block_depth="128" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="8" split_depth="512" split_groups="2" />
        <shape m="1024" n="1024" k="1024" microseconds="9246 17780 8200 10684 9217 9082" />
        <shape m="512" n="512" k="512" microseconds="1346 1983 1040 1257 1333 1462" />
        <shape m="256" n="256" k="256" microseconds="248 299 266 378 654 664" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="7589 10128 8064 9055 6653 7692" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="6797 11946 6714 11613 6709 6376" />
        <shape m="256" n="51" k="147" microseconds="84.8 95.4 79.6 91.7 143 125" />
        <shape m="48" n="640" k="640" microseconds="408 282 415 698 424 405" />
        <shape m="1408" n="8" k="3072" microseconds="597 971 798 745 1019 909" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="721 832 837 1861 671 671" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="719 594 654 498 757 613" />
        <shape m="384" n="4" k="19328" microseconds="1360 1786 1865 2127 1751 1627" />
        <shape m="5248" n="28" k="80" microseconds="198 262 182 167 203 203" />
        <shape m="8" n="384" k="384" microseconds="182 98.9 160 441 141 171" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="162 184 196 367 187 187" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="87.5 104 87.6 193 109 107" />
        <shape m="768" n="16" k="512" microseconds="122 195 143 166 192 172" />
        <shape m="128" n="224" k="2304" microseconds="916 1107 1132 2365 1153 1175" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="823 1071 1047 2010 779 779" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="274 209 173 143 202 202" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="701 995 763 1086 916 802" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="279 394 323 356 402 421" />
        <shape m="40" n="56" k="3328" microseconds="258 347 324 1115 303 302" />
        <shape m="6656" n="128" k="224" transposed="true" transposed_a="true" microseconds="1753 2927 1649 2287 1737 1981" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="724 390 563 1337 452 452" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="438 661 554 503 502 502" />
        <shape m="640" n="80" k="1280" microseconds="1283 2025 1209 1890 1747 1464" />
        <shape m="80" n="32" k="1792" microseconds="165 215 174 320 228 222" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="205 208 220 349 386 379" />
      </measured>
    </operation>
    <operation name="gemm" type="c64">
      <measured compute_units="8">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="48" block_depth="128" tile_rows="32" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="0" split_depth="0" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="180" block_depth="192" tile_rows="8" tile_cols="4" vector_width="8" panel_tiles="4" prefetch="8" split_depth="0" split_groups="1" />
        <shape m="1024" n="1024" k="1024" microseconds="12641 24799" />
        <shape m="512" n="512" k="512" microseconds="1973 3115" />
        <shape m="256" n="256" k="256" microseconds="399 454" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="12894 22657" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="12796 25900" />
        <shape m="256" n="51" k="147" microseconds="137 165" />
        <shape m="48" n="640" k="640" microseconds="552 1161" />
        <shape m="1408" n="8" k="3072" microseconds="2165 2016" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="2861 8472" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="739 1080" />
        <shape m="384" n="4" k="19328" microseconds="4573 2930" />
        <shape m="5248" n="28" k="80" microseconds="246 379" />
        <shape m="8" n="384" k="384" microseconds="119 144" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="1353 1097" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="105 121" />
        <shape m="768" n="16" k="512" microseconds="202 242" />
        <shape m="128" n="224" k="2304" microseconds="1480 2777" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="7120 7939" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="224 287" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="1679 2263" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="504 547" />
        <shape m="40" n="56" k="3328" microseconds="1015 1736" />
        <shape m="6656" n="128" k="224" transposed="true" transposed_a="true" microseconds="3801 4743" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="922 873" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="2552 1729" />
        <shape m="640" n="80" k="1280" microseconds="1822 2741" />
        <shape m="80" n="32" k="1792" microseconds="904 597" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="431 724" />
      </measured>
    </operation>
    <operation name="gemm" type="f32">
      <measured compute_units="8">
        <when reduced="false" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="132" block_depth="256" tile_rows="48" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="16" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="256" block_cols="264" block_depth="128" tile_rows="32" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="264" block_depth="256" tile_rows="64" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="64" block_cols="12" block_depth="256" tile_rows="64" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="16" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256" tile_rows="32" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8" split_depth="0" split_groups="1" />
        <kernel template="gemm_cpu" block_rows="48" block_cols="264" block_depth="256" tile_rows="48" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8" split_depth="512" split_groups="2" />
        <kernel template="gemm_cpu" block_rows="256" block_cols="264" block_depth="64" tile_rows="32" tile_cols="8" vector_width="16" panel_tiles="16" prefetch="4" split_depth="512" split_groups="2" />
        <shape m="1024" n="1024" k="1024" microseconds="3366 3173 2811 12758 3002 3319 2972" />
        <shape m="512" n="512" k="512" microseconds="606 907 537 921 884 622 834" />
        <shape m="256" n="256" k="256" microseconds="105 306 242 123 242 108 294" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_a="true" microseconds="3272 3450 2956 7952 3142 3313 3315" />
        <shape m="1024" n="1024" k="1024" transposed="true" transposed_b="true" microseconds="6844 4273 4461 11757 4525 6136 4119" />
        <shape m="256" n="51" k="147" microseconds="60.6 115 79.6 65.1 81.8 58.3 114" />
        <shape m="48" n="640" k="640" microseconds="181 344 403 222 515 255 295" />
        <shape m="1408" n="8" k="3072" microseconds="687 867 864 582 850 679 686" />
        <shape m="20" n="112" k="14208" transposed="true" transposed_a="true" microseconds="484 407 615 1228 1827 493 392" />
        <shape m="640" n="1536" k="40" transposed="true" transposed_a="true" microseconds="554 337 344 601 357 572 364" />
        <shape m="12" n="3456" k="4224" microseconds="4986 4704 5143 10703 3295 4813 4683" />
        <shape m="384" n="4" k="19328" microseconds="1449 1180 1237 1426 2724 1516 1216" />
        <shape m="2176" n="896" k="256" transposed="true" transposed_a="true" microseconds="1521 1832 1446 3026 1576 1409 1921" />
        <shape m="5248" n="28" k="80" microseconds="121 112 104 143 106 128 114" />
        <shape m="8" n="384" k="384" microseconds="116 105 186 119 161 151 104" />
        <shape m="56" n="8" k="7808" transposed="true" transposed_a="true" microseconds="150 145 179 182 361 155 137" />
        <shape m="24" n="1152" k="112" transposed="true" transposed_b="true" microseconds="88.2 83.9 100 108 107 95.5 79.4" />
        <shape m="768" n="16" k="512" microseconds="93.0 153 103 99.8 106 90.8 149" />
        <shape m="128" n="224" k="2304" microseconds="483 591 719 368 1234 416 472" />
        <shape m="16" n="40" k="48256" transposed="true" transposed_a="true" microseconds="402 314 524 832 1384 414 328" />
        <shape m="512" n="512" k="32" transposed="true" transposed_a="true" microseconds="170 192 116 169 195 182 168" />
        <shape m="87" n="6177" k="156" transposed="true" transposed_a="true" microseconds="421 477 548 964 531 412 497" />
        <shape m="2774" n="4" k="718" transposed="true" transposed_b="true" microseconds="260 256 232 230 236 235 270" />
        <shape m="40" n="56" k="3328" microseconds="247 269 321 355 353 273 241" />
        <shape m="6656" n="128" k="224" transposed="true" transposed_a="true" microseconds="693 862 704 1402 715 657 903" />
        <shape m="8" n="1664" k="1024" transposed="true" transposed_a="true" microseconds="468 411 560 1169 500 519 437" />
        <shape m="256" n="24" k="4480" transposed="true" transposed_a="true" microseconds="308 363 334 339 557 310 336" />
        <shape m="48" n="320" k="20608" transposed="true" transposed_b="true" microseconds="2494 2610 2756 7425 13196 2366 2437" />
        <shape m="1664" n="3840" k="64" microseconds="5066 2464 2929 3274 2732 4803 2479" />
        <shape m="640" n="80" k="1280" microseconds="357 564 654 590 448 350 611" />
        <shape m="448" n="2176" k="384" transposed="true" transposed_a="true" transposed_b="true" microseconds="1932 1791 1595 2870 1816 1891 1749" />
        <shape m="80" n="32" k="1792" microseconds="139 166 229 153 230 139 155" />
        <shape m="192" n="96" k="512" transposed="true" transposed_a="true" microseconds="142 318 257 153 257 154 264" />
        <shape m="12" n="20" k="11136" transposed="true" transposed_a="true" transposed_b="true" microseconds="190 164 246 329 441 188 162" />
        <shape m="64" n="2944" k="40" microseconds="128 134 138 129 147 162 129" />
        <shape m="2048" n="40" k="160" microseconds="99.4 118 103 125 98.7 101 111" />
        <shape m="26" n="534" k="763" microseconds="164 167 261 336 230 229 167" />
        <shape m="160" n="4" k="16128" transposed="true" transposed_a="true" microseconds="407 503 464 424 1076 387 493" />
        <shape m="4736" n="64" k="48" transposed="true" transposed_b="true" microseconds="179 136 153 171 148 186 138" />
        <shape m="16" n="768" k="224" microseconds="82.8 92.9 138 106 117 115 109" />
        <shape m="512" n="12" k="1024" microseconds="105 184 153 145 132 103 195" />
        <shape m="96" n="128" k="4736" microseconds="328 298 405 481 1157 302 441" />
        <shape m="1280" n="320" k="320" transposed="true" transposed_a="true" microseconds="559 733 541 973 694 540 714" />
        <shape m="8" n="80" k="29696" microseconds="639 478 799 1637 2597 632 587" />
        <shape m="270" n="1033" k="90" microseconds="153 154 177 204 195 156 165" />
        <shape m="112" n="448" k="128" microseconds="83.5 167 154 93.5 222 86.9 134" />
        <shape m="2304" n="20" k="40" transposed="true" transposed_a="true" microseconds="71.3 66.0 61.3 75.0 61.1 71.1 69.6" />
        <shape m="32" n="256" k="192" transposed="true" transposed_b="true" microseconds="87.2 120 152 66.9 105 116 103" />
      </measured>
    </operation>
    <!-- For products that are reduced. -->
    <operation name="gemm" type="f32">
      <kernel template="gemm_cpu" block_rows="256" block_cols="264" block_depth="128" tile_rows="32" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8" split_depth="512" split_groups="2">
        <when max_m="256" max_n="264" min_k="2048" />
      </kernel>
      <kernel template="gemm_cpu" block_rows="128" block_cols="516" block_depth="256" tile_rows="32" tile_cols="6" vector_width="16" panel_tiles="16" prefetch="8" />
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="128" block_cols="264" block_depth="128" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="8" split_depth="512" split_groups="2">
        <when max_m="128" max_n="264" min_k="2048" />
      </kernel>
      <kernel template="gemm_cpu" block_rows="96" block_cols="348" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="4" prefetch="8" />
    </operation>
  </profile>
  <profile kind="cpu">
    <operation name="spmv">
      <kernel template="spmv_cpu" />
    </operation>
    <operation name="spmm">
      <kernel template="spmm_cpu" />
    </operation>
    <operation name="gemm_thin" type="f64">
      <unfused>
        <when min_n="17" />
      </unfused>
      <kernel template="gemm_thin_cpu" vector_width="8" unroll="8" block_cols="4" merge_depth="256" busy_groups="2" />
    </operation>
    <operation name="gemm_thin">
      <unfused>
        <when min_n="17" />
      </unfused>
      <kernel template="gemm_thin_cpu" vector_width="16" unroll="8" block_cols="4" merge_depth="256" busy_groups="2" />
    </operation>
    <operation name="gemm_gemm" type="f64">
      <unfused>
        <when max_m="15" />
      </unfused>
      <kernel template="gemm_gemm_cpu" vector_width="4" tile_vectors="3" tile_cols="4" block_keys="96" split_keys="1024" split_groups="2" />
    </operation>
    <operation name="gemm_gemm">
      <unfused>
        <when max_m="15" />
      </unfused>
      <kernel template="gemm_gemm_cpu" vector_width="8" tile_vectors="3" tile_cols="4" block_keys="96" split_keys="1024" split_groups="2" />
    </operation>
    <operation name="gemm">
      <kernel template="gemm_direct" tile_rows="4" tile_cols="4" steps="2048">
        <when min_m="4" max_m="4" max_n="4" max_k="8" min_elements="1024" />
      </kernel>
      <kernel template="gemm_direct" tile_rows="3" tile_cols="3" steps="2048">
        <when max_m="6" max_n="6" max_k="8" min_elements="1024" />
      </kernel>
    </operation>
    <operation name="matrix_axpy">
      <kernel template="matrix_axpy" vector_width="16" fetch="local" steps="128" row_groups="1" col_groups="1024" prefetch="32">
        <when transposed="true" min_m="256" min_n="256" />
      </kernel>
      <kernel template="matrix_axpy" vector_width="16" fetch="contiguous" steps="2048" row_groups="1024" col_groups="1024" prefetch="256" />
    </operation>
    <operation name="reduction">
      <kernel template="reduction_cpu" vector_width="16" unroll="32" streams="2" prefetch="256" split_depth="65536" split_groups="2" />
    </operation>
    <operation name="gemv">
      <!-- Few enough elements at a time that the second sweep finds them in the cache. -->
      <kernel template="gemv_cpu" vector_width="16" block_lines="2048" unroll="32" prefetch="256" split_depth="32768" split_groups="2">
        <when transposed_a="true" revisited="true" />
      </kernel>
      <kernel template="gemv_cpu" vector_width="16" block_lines="512" unroll="32" split_depth="32768">
        <when revisited="true" />
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="64" unroll="32" split_depth="32768">
        <when structured="true" max_k="256" />
      </kernel>
      <!-- Streams multiply a kernel's text, and the time to compile it, so small ones have none. -->
      <kernel template="gemv_cpu" vector_width="8" block_lines="1024" unroll="32" split_depth="32768">
        <when max_elements="65535" />
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="128" streams="6" split_depth="32768">
        <when transposed_a="true" min_m="16" min_k="512" />
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="2048" unroll="64" streams="4" split_depth="32768">
        <when transposed_a="true" />
      </kernel>
      <kernel template="gemv_cpu" vector_width="8" block_lines="4096" unroll="32" streams="8" split_depth="32768" />
      <!-- For accumulators too large for so many rows. -->
      <kernel template="gemv_cpu" vector_width="8" block_lines="512" unroll="32" streams="4" split_depth="32768" />
    </operation>
    <operation name="pairwise">
      <kernel template="pairwise" group_cols="16" tile_rows="16" tile_cols="4" vector_width="16" block_depth="64" split_depth="1024" split_groups="2" />
    </operation>
    <operation name="sum_rows_by">
      <kernel template="row_groups" item_cols="1024">
        <when transposed="true" />
      </kernel>
      <kernel template="row_groups" item_cols="8" />
    </operation>
    <operation name="scan">
      <kernel template="scan_cpu" vector_width="8" item_lines="256" />
    </operation>
    <operation name="compress">
      <kernel template="compress" item_flags="1024" />
    </operation>
    <operation name="sort">
      <kernel template="sort_cpu" vector_width="8" longest_line="8192" />
      <kernel template="sort_cpu" vector_width="8" longest_line="4096" />
      <kernel template="sort_cpu" vector_width="4" longest_line="500" />
    </operation>
    <operation name="radix_pass">
      <kernel template="radix_pass_cpu" />
    </operation>
    <operation name="top_k">
      <kernel template="heap_select_cpu" />
      <kernel template="radix_select" item_keys="8" />
    </operation>
    <operation name="searchsorted">
      <kernel template="bisection" item_values="8" steps="256" />
    </operation>
    <operation name="combine_runs">
      <kernel template="combine_runs" />
    </operation>
    <operation name="put_rows">
      <kernel template="scatter_cpu" />
    </operation>
    <operation name="symv">
      <kernel template="symv" block="512" vector_width="8" streams="4" />
    </operation>
    <operation name="cholesky" type="f32">
      <kernel template="cholesky_cpu" block="128" vector_width="16" />
    </operation>
    <operation name="cholesky" type="f64 c64">
      <kernel template="cholesky_cpu" block="96" vector_width="8" />
    </operation>
    <operation name="cholesky" type="c128">
      <kernel template="cholesky_cpu" block="64" vector_width="4" />
    </operation>
    <!-- Where columns are a power of two apart, a wider panel does not stay in the cache. -->
    <operation name="lu" type="f32">
      <kernel template="lu_cpu" block="64" vector_width="16">
        <when max_m="128" min_elements="16385" />
      </kernel>
      <kernel template="lu_cpu" block="32" vector_width="16" />
    </operation>
    <operation name="lu" type="f64 c64">
      <kernel template="lu_cpu" block="32" vector_width="8" />
    </operation>
    <operation name="lu" type="c128">
      <kernel template="lu_cpu" block="32" vector_width="4" />
    </operation>
    <operation name="qr" type="f32">
      <kernel template="qr_cpu" block="32" vector_width="16" />
    </operation>
    <operation name="qr" type="f64 c64">
      <kernel template="qr_cpu" block="32" vector_width="8" />
    </operation>
    <operation name="qr" type="c128">
      <kernel template="qr_cpu" block="32" vector_width="4" />
    </operation>
    <operation name="qr_iteration" type="f32">
      <kernel template="qr_iteration" leaf="32" vector_width="16" item_vectors="2" />
    </operation>
    <operation name="qr_iteration" type="f64">
      <kernel template="qr_iteration" leaf="32" vector_width="8" item_vectors="4" />
    </operation>
    <operation name="secular" type="f32">
      <kernel template="secular" vector_width="16" />
    </operation>
    <operation name="secular" type="f64">
      <kernel template="secular" vector_width="8" />
    </operation>
    <operation name="condense" type="f32">
      <kernel template="condense" block="32" bundle="4" vector_width="16" reads_half="true" least_shared="768" />
    </operation>
    <operation name="condense" type="f64 c64">
      <kernel template="condense" block="32" bundle="4" vector_width="8" reads_half="true" least_shared="512" />
    </operation>
    <operation name="condense" type="c128">
      <kernel template="condense" block="32" bundle="4" vector_width="4" reads_half="true" least_shared="384" />
    </operation>
    <operation name="trsm">
      <kernel template="trsm_direct" block="4">
        <when max_m="4" />
      </kernel>
    </operation>
    <operation name="trsv">
      <kernel template="trsv_cpu" vector_width="8" streams="8" chunk_rows="1024" />
    </operation>
    <operation name="trsm" type="f32">
      <kernel template="trsm_cpu" vector_width="8" tile_rows="6" tile_cols="16" chunk_rows="512" />
    </operation>
    <operation name="trsm" type="f64">
      <kernel template="trsm_cpu" vector_width="4" tile_rows="6" tile_cols="8" chunk_rows="256" />
    </operation>
    <operation name="trsm" type="c64">
      <kernel template="trsm_cpu" vector_width="8" tile_rows="4" tile_cols="8" chunk_rows="256" />
    </operation>
    <operation name="trsm" type="c128">
      <kernel template="trsm_cpu" vector_width="4" tile_rows="4" tile_cols="4" chunk_rows="128" />
    </operation>
    <!-- For drivers that offer only 256 KiB of local memory, and then only 32. -->
    <operation name="gemm" type="f32">
      <kernel template="gemm_cpu" block_rows="96" block_cols="264" block_depth="256" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="8" prefetch="8" />
      <kernel template="gemm_cpu" block_rows="48" block_cols="72" block_depth="64" tile_rows="16" tile_cols="6" vector_width="8" panel_tiles="4" prefetch="8" />
    </operation>
    <operation name="gemm" type="f64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="180" block_depth="192" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8" />
      <kernel template="gemm_cpu" block_rows="32" block_cols="48" block_depth="48" tile_rows="8" tile_cols="6" vector_width="4" panel_tiles="4" prefetch="8" />
    </operation>
    <operation name="gemm" type="c64">
      <kernel template="gemm_cpu" block_rows="64" block_cols="180" block_depth="192" tile_rows="8" tile_cols="4" vector_width="8" panel_tiles="4" prefetch="8" />
      <kernel template="gemm_cpu" block_rows="32" block_cols="48" block_depth="48" tile_rows="8" tile_cols="4" vector_width="8" panel_tiles="4" prefetch="8" />
    </operation>
    <operation name="gemm" type="c128">
      <kernel template="gemm_cpu" block_rows="48" block_cols="128" block_depth="128" tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="8" />
      <kernel template="gemm_cpu" block_rows="20" block_cols="32" block_depth="40" tile_rows="4" tile_cols="4" vector_width="4" panel_tiles="4" prefetch="8" />
    </operation>
  </profile>
</profiles>
