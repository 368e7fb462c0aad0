#include "codegen/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <regex>
#include <sstream>

#include "codegen/addresses.hpp"
#include "codegen/helpers.hpp"
#include "codegen/memory.hpp"
#include "codegen/render.hpp"
#include "codegen/user_functions.hpp"
#include "codegen/values.hpp"
#include "ir/arguments.hpp"

namespace atidlas::codegen {
namespace {

// Some drivers print a count of the warnings to the application's terminal. One must not be lost,
// as it would be with -w: a user's function that ends without a result yields whatever a register
// held.
constexpr std::string_view diagnostics = R"(
  #pragma clang diagnostic ignored "-Weverything"
  #pragma clang diagnostic error "-Wreturn-type"
)";

// A compiler that may contract fuses a product into one sum, and rounds it for another. So x*x -
// x*x would not be 0, and the largest of some scaled scores would exceed itself.
constexpr std::string_view no_contraction = "#pragma OPENCL FP_CONTRACT OFF\n";

// What templates call instead. `fma` is slow on a device that lacks it. PoCL never fuses `mad`, and
// NVIDIA's compiler schedules it so that a product is up to 9% slower.
constexpr std::string_view fastest_multiply_add = R"(
  #define add_product(sum, a, b) do { _Pragma("OPENCL FP_CONTRACT ON") sum += (a) * (b); } while (0)
)";

/// The struct is `ir::fault_record`. The first work-item to raise the flag fills in the rest.
constexpr std::string_view index_check = R"(
  typedef struct { int raised; long index, extent; } fault_t;
  static bool in_range(global fault_t* fault, const long index, const long extent) {
    if (index >= 0 && index < extent) return true;
    if (atomic_cmpxchg(&fault->raised, 0, 1) == 0) {
      fault->index = index;
      fault->extent = extent;
    }
    return false;
  })";

std::string declarations(ir::kernel const& k) {
  std::string members;
  ir::for_each_number(k, {}, [&](ir::number const& member) {
    members += fmt::format("{} {}{};\n", type_name(member.type), member.name,
                           member.slot < 0 ? "" : std::to_string(member.slot));
  });
  return render(R"(
    typedef $index index_t;
    typedef struct {
      $members
    } numbers_t;
    $index_check
    $element_readers
    )",
                {{"index", type_name(ir::index_type(k.wide_indices))},
                 {"members", members},
                 {"element_readers", element_readers(k)},
                 {"index_check", checks_indices(k) ? index_check : ""}});
}

/// Where work-groups are of one item, PoCL 7.1 runs some code between barriers twice, and it adds
/// barriers of its own to loops that all items would enter. So a program of such kernels loses its
/// barriers, and each gets a first line after which no loop seems to be of that kind.
std::string for_lone_items(std::string kernels) {
  constexpr std::string_view sized = "reqd_work_group_size(";
  std::string text = kernels;
  for (auto at = text.find(sized); at != std::string::npos; at = text.find(sized, at)) {
    at += sized.size();
    const std::size_t body = text.find('{', at);
    if (text.compare(at, 8, "1, 1, 1)") != 0 || body == std::string::npos) return kernels;
    text.insert(body + 1, "\nif (get_local_id(0) > 0) return;");
  }
  return text.find("barrier(") == std::string::npos
             ? text
             : "#undef barrier\n#define barrier(flags)\n" + text;
}

}  // namespace

std::string program(ir::kernel const& k, std::string_view kernels) {
  std::string text = indented(diagnostics) + indented(no_contraction);
  if (uses_double(k)) text += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
  // Users' text comes first, so that it sees no generated name, and stays as they wrote it.
  if (const std::string written = user_definitions(k); !written.empty()) {
    text += written;
    text += fmt::format("#line {} \"generated\"\n", std::ranges::count(text, '\n') + 2);
  }
  const std::string generated =
      declarations(k) + user_adapters(k, kernels) + for_lone_items(std::string(kernels));
  if (generated.find("_unaligned(") != std::string::npos ||
      generated.find("apart(") != std::string::npos)
    text += indented(unaligned_access);
  const std::string all = helpers_for(generated) + generated;
  if (all.find("add_product(") != std::string::npos) text += indented(fastest_multiply_add);
  return text + indented(all);
}

// The source has #line directives to this end, but NVIDIA's messages ignore them.
std::string in_users_terms(std::string const& log, std::string const& source) {
  const std::regex directive(R"re(#line (\d{1,9}) "(.{1,200})")re");
  std::string text = log;
  std::string file;
  int number = 0;
  std::istringstream lines(source);
  int physical = 1;
  for (std::string line; std::getline(lines, line); ++physical, ++number) {
    const std::string place = fmt::format("<kernel>:{}:", physical);
    if (!file.empty()) boost::replace_all(text, place, fmt::format("{}:{}:", file, number));
    if (std::smatch parts; std::regex_match(line, parts, directive)) {
      number = std::stoi(parts[1]) - 1;
      file = parts[2];
    }
  }
  return text;
}

}  // namespace atidlas::codegen
