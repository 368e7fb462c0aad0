#include "ops/descriptor.hpp"

// A product with a mirrored factor runs on the kernels of gemm. A profile only chooses whether the
// factor is first written out whole.

namespace atidlas::ops {
namespace {

/// The other factor and the target are triangles, so that one kernel has every kind of structure.
void write_product(example& e) {
  const shape size{e.form().size.m, e.form().size.m};
  const view c = read_as(e.result(size), structure_kind::lower);
  const view a = read_as(read_as(e.input(size), structure_kind::lower), structure_kind::symmetric);
  const view b = read_as(e.input(size), structure_kind::lower);
  e.assign(c, matmul(e.leaf(a), e.leaf(b)));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    const host_matrix whole = before(a) * before(b);
    const host_matrix untouched = before(core::unbounded(c));
    return {after(core::unbounded(c)), {size.rows, size.cols, [&](auto i, auto j) {
                                          return i >= j ? whole(i, j) : untouched(i, j);
                                        }}};
  });
}

}  // namespace

descriptor describe_symm() {
  return {.name = "symm",
          .serves = work::mirrored_product,
          .strategies = {"expanded", "in_loader"},
          .write_example = write_product,
          .selftests = {{.form = {.size = {67}}}}};
}

}  // namespace atidlas::ops
