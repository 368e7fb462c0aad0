#pragma once

#include <atidlas/atidlas.hpp>
#include <string>
#include <vector>

// Expressions that are put together at run time, node for node as the public headers do it.

namespace test {

namespace ad = atidlas;

struct term {
  std::vector<ad::detail::node> nodes;
  ad::element_type type;
  int rank;
  std::string text;

  ad::shape size() const { return nodes.back().size; }
};

/// `array` must outlive the term. It is a device scalar if `rank` is 0.
term array_term(ad::detail::array_handle const& array, int rank, std::string name);
term number_term(int value);
term index_term(ad::shape size, int rank);

term elementwise_term(ad::detail::op code, std::vector<term> operands);
term cast_term(ad::element_type type, term const& operand);
term transposed_term(term const& matrix);
term each_col_term(term const& vector);
term product_term(term const& a, term const& b);
/// Of each row if the result's `rank` is 1, and of everything if it is 0.
term reduction_term(ad::detail::op code, term const& operand, int rank);
term take_rows_term(term const& source, term const& indices);

std::string name_of(ad::element_type type);

}  // namespace test
