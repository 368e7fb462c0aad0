#include "codegen/user_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atidlas/detail/definition.hpp>
#include <regex>

#include "codegen/helpers.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::codegen {
namespace {

using ir::definition;

/// Of the user's own function if `width` is 0.
std::string name_of(ir::kernel const& k, definition const& d, int width) {
  const std::vector<definition const*> all = user_functions(k);
  return fmt::format("user{}{}_{}", std::ranges::find(all, &d) - all.begin(),
                     width == 0 ? "" : fmt::format("x{}", width), d.name);
}

/// What users write for a type.
std::string_view user_type(element_type type) {
  if (type == element_type::boolean) return "bool";
  return core::info(core::is_floating(type) ? core::computed_in(type) : type).stored;
}

/// Whether the body means the same for vectors as for scalars, and so can use a CPU's vector math.
/// That is so of one `return` of arithmetic on one type; it is not of a comparison or a branch.
bool suits_vectors(definition const& d) {
  constexpr std::size_t longest = 1000;
  constexpr auto harmless = std::to_array<std::string_view>(
      {"+",     "-",    "*",     "/",    "(",     ")",    "exp",  "exp2", "expm1",
       "log",   "log2", "log1p", "sqrt", "rsqrt", "cbrt", "fabs", "erf",  "erfc",
       "floor", "ceil", "sinh",  "cosh", "tanh",  "asin", "acos", "atan"});
  const bool is_float = d.result == element_type::f32;
  if ((!is_float && d.result != element_type::f64) || d.body.size() > longest ||
      std::ranges::count(d.types, d.result) != std::ssize(d.types)) {
    return false;
  }
  const std::regex token(R"([0-9.]+([eE][-+]?[0-9]+)?\w*|\w+|\S)");
  // A literal must not be wider than the vector's elements.
  const std::regex literal(is_float ? R"([0-9]{1,7}|[0-9.][-+0-9.eE]*[fF])"
                                    : R"([0-9.][-+0-9.eE]*[fF]?)");
  const std::vector<std::string> words(
      std::sregex_token_iterator(d.body.begin(), d.body.end(), token), {});
  return words.size() > 2 && words.front() == "return" && words.back() == ";" &&
         std::all_of(words.begin() + 1, words.end() - 1, [&](std::string const& word) {
           return std::ranges::count(harmless, word) + std::ranges::count(d.parameters, word) > 0 ||
                  std::regex_match(word, literal);
         });
}

/// `type(i) name(i)` for each parameter.
template <class Type, class Name>
std::string parameter_list(definition const& d, Type type, Name name) {
  std::vector<std::string> each;
  each.reserve(d.types.size());
  for (std::size_t i = 0; i < d.types.size(); ++i) {
    each.push_back(fmt::format("{} {}", type(d.types[i]), name(i)));
  }
  return fmt::format("{}", fmt::join(each, ", "));
}

std::string lane_by_lane(ir::kernel const& k, definition const& d, int width) {
  const element_type computed = core::computed_in(d.result);
  std::string text;
  for (int l = 0; l < width; ++l) {
    std::vector<std::string> arguments;
    for (const element_type type : d.types) {
      const std::string one = lane(fmt::format("a{}", arguments.size()), type, l, width);
      arguments.push_back(core::is_complex(type) ? helper_call("to_pairs", type, 1, one) : one);
    }
    const std::string call = fmt::format("{}({})", name_of(k, d, 0), fmt::join(arguments, ", "));
    text += fmt::format(
        "const {} r{} = {};\n", type_name(computed), l,
        core::is_complex(computed) ? helper_call("from_pairs", computed, 1, call) : call);
  }
  const std::string joined =
      from_lanes(computed, width, [](int l) { return fmt::format("r{}", l); });
  return text + fmt::format("return {};", convert(joined, computed, d.result, width));
}

std::string adapter(ir::kernel const& k, definition const& d, int width) {
  const bool whole = width > 1 && suits_vectors(d);
  const auto type = [&](element_type t) { return type_name(t, width); };
  const auto name = [&](std::size_t i) { return whole ? d.parameters[i] : fmt::format("a{}", i); };
  return fmt::format("{} {} {}({}) {{\n{}\n}}\n", inlined, type(d.result), name_of(k, d, width),
                     parameter_list(d, type, name), whole ? d.body : lane_by_lane(k, d, width));
}

}  // namespace

std::vector<definition const*> user_functions(ir::kernel const& k) {
  std::vector<definition const*> all;
  for (ir::instruction const& step : k.code) {
    const bool has_body = step.custom != nullptr && !ir::is_core(step.code);
    if (has_body && std::ranges::count(all, step.custom) == 0) all.push_back(step.custom);
  }
  return all;
}

std::string user_call(ir::kernel const& k, definition const& function, int width,
                      std::span<const std::string> arguments) {
  return fmt::format("{}({})", name_of(k, function, width), fmt::join(arguments, ", "));
}

std::string user_definitions(ir::kernel const& k) {
  std::string text;
  for (definition const* const d : user_functions(k)) {
    const auto name = [&](std::size_t i) { return d->parameters[i]; };
    // The empty line ends the body's last one, even if that has a backslash at its end. The
    // function after it makes an unclosed brace an error while the lines are still the user's.
    text += fmt::format(
        "#line 1 \"{0}'s parameters\"\nstatic {1} {2}({3}) {{\n"
        "#line 1 \"{0}\"\n{4}\n\n}} static void end_of_{2}(void) {{}}\n",
        d->name, user_type(d->result), name_of(k, *d, 0), parameter_list(*d, user_type, name),
        d->body);
  }
  return text;
}

std::string user_adapters(ir::kernel const& k, std::string_view source) {
  std::string text;
  for (definition const* const d : user_functions(k)) {
    for (int width = 1; width <= 16; width *= 2) {
      if (source.find(name_of(k, *d, width)) != std::string::npos) text += adapter(k, *d, width);
    }
  }
  return text;
}

}  // namespace atidlas::codegen
