#pragma once

#include <atidlas/atidlas.hpp>
#include <map>
#include <vector>

namespace test {

namespace ad = atidlas;

/// What device buffers hold, or should. Every value is an integer.
using host_memory = std::map<cl_mem, std::vector<double>>;

/// Does `target = tree` on the host, one whole operation at a time. Returns false, perhaps having
/// written some of it, if float arithmetic in some order might not give the same exactly.
bool interpret(ad::detail::view const& target, ad::detail::flat_tree tree, host_memory& memory);

/// Calls `visit` with a zero of the real type that `type` names.
template <class Visitor>
auto with_type(ad::element_type type, Visitor visit) {
  switch (type) {
    case ad::element_type::boolean: return visit(false);
    case ad::element_type::u8: return visit(std::uint8_t{});
    case ad::element_type::i32: return visit(std::int32_t{});
    case ad::element_type::i64: return visit(std::int64_t{});
    case ad::element_type::f16: return visit(ad::half{});
    case ad::element_type::bf16: return visit(ad::bfloat16{});
    case ad::element_type::f32: return visit(0.0F);
    default: return visit(0.0);
  }
}

/// What an integer becomes in an element of `type`. If it does not fit an integer type, it
/// saturates when it comes from a floating one, and otherwise wraps.
double stored_as(ad::element_type type, double value, bool from_floating);

}  // namespace test
