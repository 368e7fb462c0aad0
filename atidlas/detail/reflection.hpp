#pragma once

#include <array>
#include <boost/hana/accessors.hpp>
#include <boost/hana/adapt_struct.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/string.hpp>
#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <typeindex>
#include <vector>

// A template's parameters are declared once, as a struct. Everything that must not know its type
// (profiles, cache keys, printing) sees a list of named integers.

namespace atidlas::detail {

template <class P>
concept reflected = boost::hana::Struct<P>::value && std::is_default_constructible_v<P>;

/// The members of a parameter struct in their order, and then zeros.
using parameter_values = std::array<int, 16>;

/// Parameters that a caller gave, and which template's they are.
struct given_parameters {
  std::type_index type;
  parameter_values values;
};

struct parameter_info {
  std::string_view name;
  std::vector<std::string_view> words;  ///< What 0, 1, ... are called; empty for a number.
};

/// Calls `visit(position, name, member)` for each member of `parameters`.
template <class P, class Visitor>
void for_each_parameter(P& parameters, Visitor visit) {
  constexpr auto members = boost::hana::accessors<std::remove_const_t<P>>();
  static_assert(decltype(boost::hana::length(members))::value <= parameter_values{}.size(),
                "atidlas: a template has at most 16 parameters");
  std::size_t position = 0;
  boost::hana::for_each(members, [&](auto const& member) {
    visit(position++, boost::hana::first(member).c_str(), boost::hana::second(member)(parameters));
  });
}

template <reflected P>
parameter_values values_of(P const& parameters) {
  parameter_values values{};
  for_each_parameter(parameters, [&](std::size_t position, char const* /*name*/, auto member) {
    values[position] = static_cast<int>(member);
  });
  return values;
}

template <reflected P>
P parameters_from(parameter_values const& values) {
  P parameters{};
  for_each_parameter(parameters, [&]<class M>(std::size_t position, char const*, M& member) {
    member = static_cast<M>(values[position]);
  });
  return parameters;
}

template <reflected P>
std::vector<parameter_info> describe_parameters() {
  std::vector<parameter_info> result;
  const P parameters{};
  for_each_parameter(parameters, [&]<class M>(std::size_t, char const* name, M member) {
    if constexpr (std::is_enum_v<M>) {
      const auto words = enumerator_names(member);
      result.push_back({name, {words.begin(), words.end()}});
    } else if constexpr (std::is_same_v<M, bool>) {
      result.push_back({name, {"false", "true"}});
    } else {
      static_assert(std::is_same_v<M, int>, "atidlas: a parameter is an int, a bool or an enum");
      result.push_back({name, {}});
    }
  });
  return result;
}

}  // namespace atidlas::detail

// NOLINTBEGIN(bugprone-macro-parentheses)

#define ATIDLAS_DETAIL_ACCESSOR(step, type, member)        \
  make_pair(BOOST_HANA_STRING(BOOST_PP_STRINGIZE(member)), \
                              [](auto& p) -> auto& { return p.member; })

/// `BOOST_HANA_ADAPT_STRUCT`, but as a template. That one costs a tenth of a second for each struct
/// in every file that includes it; this one, only in the files that reflect the struct.
#define ATIDLAS_DETAIL_ADAPT(type, ...)                                               \
  template <class P>                                                                  \
  struct boost::hana::accessors_impl<P, boost::hana::when<std::is_same_v<P, type>>> { \
    static constexpr auto apply() {                                                   \
      return make_tuple(BOOST_PP_SEQ_ENUM(BOOST_PP_SEQ_TRANSFORM(                     \
          ATIDLAS_DETAIL_ACCESSOR, P, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))));       \
    }                                                                                 \
  }

// NOLINTEND(bugprone-macro-parentheses)
