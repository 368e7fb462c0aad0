#include "driver/program.hpp"
#include "support/factorization_checks.hpp"
#include "support/guarded.hpp"
#include "support/host_reductions.hpp"
#include "support/ordering_checks.hpp"
#include "support/product_check.hpp"
#include "support/profile_kernels.hpp"
#include "support/structured_cases.hpp"

// For Oclgrind, which is thousands of times slower than a device, so the sizes are small.

namespace test {
namespace {

using matrix = ad::matrix<float>;

void expect_kernels_right(std::string const& file) {
  // Oclgrind takes half of an int16 for uninitialized, so the composites get narrower reductions.
  load_operations(R"(
      <operation name="gemm"><kernel template="gemm_fallback"/></operation>
      <operation name="gemv"><kernel template="gemv_cpu" vector_width="4" block_lines="4"/></operation>
      <operation name="reduction"><kernel template="reduction_cpu" vector_width="4"/></operation>)");
  for (auto const& [k, origin] :
       kernels_of(ad::profiles::read(SOURCE_FOLDER "/tests/oclgrind/" + file))) {
    SCOPED_TRACE(origin);
    expect_right(k, {{12, 67}, {{19, 11, 13}}, {20, 12, 36}, {19}});
  }
}

TEST(Variants, OfEachTemplateAreRight) { expect_kernels_right("variants.xml"); }

TEST(ImageVariants, AreRight) { expect_kernels_right("image_variants.xml"); }

TEST(TicketVariants, AreRight) { expect_kernels_right("ticket_variants.xml"); }

TEST(Variants, OfSolvesInWavesShareNoRows) {
  ad::trsm::parameters p = small_trsm(ad::triangle_store::none);
  p.chunk_rows = 128;
  for (const int wave_blocks : {1, 2}) {
    p.wave_blocks = wave_blocks;
    expect_solves(
        {f32, {part::triangle}, meets::on_left, by_cols, forced(p, gpu_like_context), {75}});
  }
}

TEST(Variants, FeedALineBack) {
  const host_matrix values = small_integers(12, 20, 1);
  for (const ad::layout order : both_layouts) {
    const guarded<float> a(values, {.order = order, .padding = 4}, gpu_like_context());
    ad::gemv::parameters in_registers = small_gemv;
    in_registers.kept = 16;
    expect_rows_fed_back(small_gemv, values, a.view());
    expect_rows_fed_back(in_registers, values, a.view());
    ad::gemv::parameters staged = in_registers;
    staged.vector_width = 1;
    staged.kept = 2;
    staged.staged = true;
    expect_rows_fed_back(staged, values, a.view());
    const guarded<float> backwards(values, {.order = order, .reversed = true}, gpu_like_context());
    expect_rows_fed_back(staged, values, backwards.view());
    expect_rows_fed_back(small_gemv_cpu, values, a.view());
  }
}

TEST(Variants, OfProductsTakeStructuresAndReductions) {
  const host_matrix a = small_integers(19, 9, 1);
  const host_matrix b = small_integers(9, 11, 2);
  const host_matrix sums = product(product(a, b), {11, 1, [](int64_t, int64_t) { return 1; }});
  for (kernels const& with : {forced(small_gemm, gpu_like_context), forced(small_gemm_cpu)}) {
    for (const part kept : {part::symmetric, part::triangle})
      expect_multiplies({f32, {kept}, meets::on_left, by_cols, with, {19}});
    const ad::context where = with.where();
    matrix result(19, 1, where);
    with.run(assign(result.col(0),
                    sum(a.as_matrix<float>(where) * b.as_matrix<float>(where), ad::per_row)));
    EXPECT_TRUE(holds(result, sums));
  }
}

TEST(Variants, DrawRandomNumbers) {
  const ad::vector<float> drawn(ad::random_uniform<float>(19, 0));
  EXPECT_EQ(drawn.to_host().front(), 0x6b2001p-24F);  // Threefry's first word for zeros.
}

/// Every family, with whatever the shipped profiles choose.
void expect_served(ad::device_kind kind) {
  ad::context where = context_with([=](auto& device) {
    device.kind = kind;
    device.limits.has_double = false;
    device.limits.largest_image = {};
    device.limits.global_memory = 4 << 20;
    device.limits.largest_buffer = 1 << 20;
  });
  const kernels shipped{.where = [=] { return where; }};
  EXPECT_TRUE(multiplies<float>({19, 11, 13}, {}, where, [](auto const& s) { ad::run(s); }));
  expect_multiplies({f32, {part::symmetric}, meets::vector, by_cols, shipped, {11}});
  for (const meets side : {meets::vector, meets::on_left})
    expect_solves({f32, {part::triangle}, side, by_cols, shipped, {11}});
  expect_cholesky(f32, 11, uses::none, where);
  expect_lu(f32, 11, uses::none, where);
  for (const std::string_view operation : ordering_operations())
    expect_ordering(operation, operation == "radix_pass" ? 600 : 11, where);

  const matrix a({{1, 2}, {3, 4}}, where);
  const ad::vector<std::int32_t> labels({0, 0}, where);
  EXPECT_TRUE(holds(matrix(a + trans(a)), {{2, 5}, {5, 8}}));
  EXPECT_TRUE(holds(matrix(a - each_col(max(a, ad::per_row))), {{-1, 0}, {-1, 0}}));
  EXPECT_TRUE(holds(matrix(sum_rows_by(a, labels, 1)), {{4, 6}}));
  EXPECT_EQ(sum(a).get(), 10);
}

TEST(PoorDevices, AreServedAsGpus) { expect_served(ad::device_kind::gpu); }

TEST(PoorDevices, AreServedAsCpus) { expect_served(ad::device_kind::cpu); }

/// Shows that the check can fail: Oclgrind's report is what is expected of it.
TEST(Faulty, KernelIsReported) {
  const ad::driver::queue queue(ad::default_context().device().handle());
  const ad::driver::buffer cell = queue.allocate(sizeof(int));
  ad::driver::program racy = ad::driver::program::from_source(
      queue, "kernel void race(global int* x) { *x = get_global_id(0); }", "");
  racy.find("race").set(0, cell.get());
  queue.launch(racy.find("race").get(), {1, 1, 1}, {2, 1, 1});
  EXPECT_NO_THROW(queue.finish());
}

}  // namespace
}  // namespace test
