#include <cstdlib>
#include <filesystem>
#include <new>

#include "driver/seam.hpp"
#include "support/devices.hpp"
#include "support/host_matrix.hpp"
#include "support/sandbox.hpp"

// This program counts its own allocations.
// NOLINTBEGIN(*-no-malloc, *-owning-memory, *-avoid-non-const-global-variables)
namespace {
thread_local std::int64_t host_allocations = 0;
}

void* operator new(std::size_t size) {
  ++host_allocations;
  if (void* const memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(*-no-malloc, *-owning-memory, *-avoid-non-const-global-variables)

namespace test {
namespace {

namespace fs = std::filesystem;
using matrix = ad::matrix<float>;

/// Starts with an empty disk cache.
class Caching : public testing::Test {
 protected:
  static ad::context fresh_context() { return ad::context(ad::default_context().device()); }

  /// Runs one statement in a new context, and returns how many programs that compiled.
  static int64_t compilations_of_a_new_run() {
    const ad::context where = fresh_context();
    const ad::vector<float> x({1, 2}, where);
    ad::vector<float> y({10, 20}, where);
    y = y + x;
    EXPECT_THAT(y.to_host(), testing::ElementsAre(11, 22));
    return where.statistics().compilations;
  }

  temporary_folder const& folder() const { return folder_; }
  fs::path cache() const { return folder_.path() / "cache"; }

 private:
  temporary_folder folder_;
  scoped_variable variable_{"ATIDLAS_CACHE_DIR", cache().string()};
};

TEST_F(Caching, NewScalarsAndSizesCompileNothing) {
  const ad::context where = fresh_context();
  float beta = 0;
  for (const int n : {8, 12, 40, 100}) {
    const matrix a(n, n + 4, where);
    const ad::vector<float> bias(n, where);
    matrix c(n, n, where);
    c = maximum((beta + 1) * a * trans(a) + beta * c + each_col(bias), 0);
    beta += 0.5F;
    EXPECT_EQ(where.statistics().compilations, 1) << n;
  }
}

TEST_F(Caching, ACachedStatementAllocatesNothing) {
  const matrix a(16, 16);
  matrix c(16, 16);
  const auto statements = [&](float alpha) {
    c = alpha * a * a + c;
    c = c * (a + 1);
    c(ad::range(0, 8), ad::all) = a(ad::range(8, 16), ad::all) - alpha;
  };
  statements(1);
  const int64_t on_device = ad::default_context().statistics().allocations;
  const int64_t on_host = host_allocations;
  for (int turn = 0; turn < 50; ++turn) statements(static_cast<float>(turn));
  EXPECT_EQ(host_allocations, on_host);
  EXPECT_GT(on_host, 0);
  EXPECT_EQ(ad::default_context().statistics().allocations, on_device);
}

TEST_F(Caching, ADamagedOrRefusedBinaryIsRebuilt) {
  EXPECT_EQ(compilations_of_a_new_run(), 1);
  EXPECT_EQ(compilations_of_a_new_run(), 0);
  EXPECT_EQ(fs::status(cache()).permissions(), fs::perms::owner_all);

  const fs::path file = *fs::directory_iterator(cache());
  fs::resize_file(file, fs::file_size(file) / 2);
  EXPECT_EQ(compilations_of_a_new_run(), 1);
  EXPECT_EQ(compilations_of_a_new_run(), 0);

  constexpr int invalid_binary = -42;
  const ad::driver::seam refusing({.call = [](std::string_view name) {
    return name == "clCreateProgramWithBinary" ? invalid_binary : 0;
  }});
  EXPECT_EQ(compilations_of_a_new_run(), 1);
}

TEST_F(Caching, AnotherDriverDoesNotGetTheBinary) {
  EXPECT_EQ(compilations_of_a_new_run(), 1);
  const ad::driver::seam upgraded({.describe = [](auto& device) { device.driver += ".1"; }});
  EXPECT_EQ(compilations_of_a_new_run(), 1);
}

TEST_F(Caching, AFolderThatCannotBeMadeCostsOnlyTime) {
  folder().write("cache", "a file in the way");
  EXPECT_EQ(compilations_of_a_new_run(), 1);
  EXPECT_EQ(compilations_of_a_new_run(), 1);
}

}  // namespace
}  // namespace test
