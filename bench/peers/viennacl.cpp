#define VIENNACL_WITH_OPENCL
#include <algorithm>
#include <memory>
#include <utility>
#include <viennacl/linalg/prod.hpp>
#include <viennacl/matrix.hpp>

#include "opencl.hpp"
#include "peers.hpp"

namespace bench {
namespace {

template <class T>
using matrix = viennacl::matrix<T, viennacl::column_major>;

/// ViennaCL pads its columns, so they are copied one by one.
template <class T>
std::shared_ptr<matrix<T>> upload(std::vector<T> const& values, std::size_t rows) {
  auto result = std::make_shared<matrix<T>>(rows, values.size() / rows);
  std::vector<T> padded(result->internal_size());
  for (std::size_t j = 0; j < result->size2(); ++j) {
    std::copy_n(&values[j * rows], rows, &padded[j * result->internal_size1()]);
  }
  viennacl::backend::memory_write(result->handle(), 0, padded.size() * sizeof(T), padded.data());
  return result;
}

template <class T>
std::vector<T> download(matrix<T> const& from) {
  std::vector<T> padded(from.internal_size());
  viennacl::backend::memory_read(from.handle(), 0, padded.size() * sizeof(T), padded.data());
  std::vector<T> values(from.size1() * from.size2());
  for (std::size_t j = 0; j < from.size2(); ++j) {
    std::copy_n(&padded[j * from.internal_size1()], from.size1(), &values[j * from.size1()]);
  }
  return values;
}

/// ViennaCL's context is a global, which can be set only before its first use.
void share_queue(ad::context const& where) {
  static bool shared = false;
  if (std::exchange(shared, true)) return;
  viennacl::ocl::setup_context(0, opencl_context(where), where.device().handle(), where.queue());
}

template <class T>
runner<T> gemm(gemm_problem<T> const& p, ad::context const& where) {
  share_queue(where);
  const auto a = upload(p.a, p.lda());
  const auto b = upload(p.b, p.ldb());
  const auto c = std::make_shared<matrix<T>>(p.m, p.n);
  const auto enqueue = [&p, a, b, c] {
    viennacl::linalg::opencl::prod_impl(*a, p.trans_a, *b, p.trans_b, *c, T{1}, T{0});
  };
  return {timed(enqueue, where), [c] { return download(*c); }};
}

bool runs_on(ad::device const& /*any*/) { return true; }

const peer_registration registered("ViennaCL", runs_on, gemm<float>, gemm<double>);

}  // namespace
}  // namespace bench
