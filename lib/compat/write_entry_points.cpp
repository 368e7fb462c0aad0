#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "compat/routine_table.hpp"
#include "core/element_types.hpp"

// A program of the build. From the table of routines it writes the C functions of both libraries,
// each of which only lists its arguments or passes them on, and their declarations in clBLAS.h.

namespace atidlas::compat {
namespace {

struct type_names {
  element_type type;
  std::string_view on_host;
  std::string_view in_clblas;
};

constexpr std::array types{type_names{element_type::f32, "float", "cl_float"},
                           type_names{element_type::f64, "double", "cl_double"},
                           type_names{element_type::c64, "complex_float", "FloatComplex"},
                           type_names{element_type::c128, "complex_double", "DoubleComplex"},
                           type_names{element_type::i32, "int", "cl_uint"}};

type_names const& names_of(element_type type) {
  return *std::ranges::find(types, type, &type_names::type);
}

/// What each enumerator means, from the first on. In clBLAS that is 0.
struct flag_codes {
  int first_in_cblas;
  std::string_view in_cblas;
  std::string_view in_clblas;
  std::string_view clblas_type;
};

flag_codes codes_of(slot flag) {
  switch (flag) {
    case slot::order: return {101, "RC", "RC", "clblasOrder"};
    case slot::uplo: return {121, "UL", "UL", "clblasUplo"};
    case slot::diag: return {131, "NU", "UN", "clblasDiag"};
    case slot::side: return {141, "LR", "LR", "clblasSide"};
    default: return {111, "NTC", "NTC", "clblasTranspose"};
  }
}

/// Texts for one parameter, in which `{0}` is its name.
struct passing {
  std::string declaration;
  std::string value;              ///< Its `argument`.
  std::string passed_on = "{0}";  ///< To a function of the same signature.
};

/// How an interface passes a parameter of some type.
using interface = passing (*)(parameter const&, element_type);

passing in_fortran(parameter const& p, element_type /*type*/) {
  if (p.id == slot::order) return {"", "{{'C'}}", ""};
  switch (p.is) {
    case kind::flag: return {"char const* {0}", "letter(*{0})"};
    case kind::size:
    case kind::bandwidth: return {"int const* {0}", "{{*{0}}}"};
    case kind::strided:
      return {"void* {0}, int const* {0}_step", "{{*{0}_step, {0}}}", "{0}, {0}_step"};
    case kind::result: return {"", "{{0, &{0}}}", ""};
    case kind::scratch: return {"", "{{}}", ""};
    default: return {"void* {0}", "{{0, {0}}}"};
  }
}

passing in_cblas(parameter const& p, element_type type) {
  if (p.is == kind::flag) {
    const flag_codes codes = codes_of(p.id);
    return {"int {0}",
            fmt::format("enumerated({{0}}, {}, \"{}\")", codes.first_in_cblas, codes.in_cblas)};
  }
  if (p.is == kind::size || p.is == kind::bandwidth) return {"int {0}", "{{{0}}}"};
  if (p.is == kind::strided)
    return {"void* {0}, int {0}_step", "{{{0}_step, {0}}}", "{0}, {0}_step"};
  if ((p.is == kind::scalar || p.is == kind::input) && !core::is_complex(type))
    return {std::string(names_of(type).on_host) + " {0}", "{{0, &{0}}}"};
  return in_fortran(p, type);
}

passing in_clblas(parameter const& p, element_type type) {
  switch (p.is) {
    case kind::flag:
      return {std::string(codes_of(p.id).clblas_type) + " {0}",
              fmt::format("enumerated({{0}}, 0, \"{}\")", codes_of(p.id).in_clblas)};
    case kind::size:
    case kind::bandwidth: return {"size_t {0}", "{{bounded({0})}}"};
    case kind::scalar: return {std::string(names_of(type).in_clblas) + " {0}", "{{0, &{0}}}"};
    case kind::scratch: return {"cl_mem {0}", "{{0, {0}}}"};
    case kind::strided:
      if (p.id == slot::x || p.id == slot::y)
        return {"cl_mem {0}, size_t off_{0}, int inc_{0}", "{{inc_{0}, {0}, bounded(off_{0})}}"};
      return {"cl_mem {0}, size_t off_{0}, size_t ld_{0}",
              "{{bounded(ld_{0}), {0}, bounded(off_{0})}}"};
    default: return {"cl_mem {0}, size_t off_{0}", "{{0, {0}, bounded(off_{0})}}"};
  }
}

/// A routine in one of its types.
class instance {
 public:
  instance(routine const& of, element_type type)
      : routine_(&of), type_(type), name_(name_of(of, type)) {}

  std::string clblas_declaration() const {
    return fmt::format(
        "clblasStatus {}(\n    {},\n    cl_uint queue_count, cl_command_queue* queues, "
        "cl_uint wait_count,\n    const cl_event* wait_list, cl_event* events)",
        clblas_name(), list(in_clblas, &passing::declaration, ",\n    "));
  }

  std::string clblas_function() const {
    return fmt::format(
        "{} {{\n  return enqueue({}, {{{}}}, {{queue_count, queues, wait_count, wait_list, "
        "events}});\n}}\n",
        clblas_declaration(), entry_named(clblas_name()), list(in_clblas, &passing::value));
  }

  /// For a function, also the subroutine through which netlib's CBLAS calls it.
  std::string fortran_functions() const {
    const std::string symbol = symbol_of(*routine_, type_, language::fortran);
    const std::string declarations = list(in_fortran, &passing::declaration);
    const std::string passed = list(in_fortran, &passing::passed_on);
    // The length of each flag follows the arguments. C callers leave them out, so they are not
    // read.
    std::string length_types;
    std::string lengths;
    for (parameter const& p : routine_->parameters()) {
      if (p.is != kind::flag || p.id == slot::order) continue;
      length_types += ", std::size_t";
      lengths += ", 1";
    }
    const std::string_view type = result_name();
    std::string function =
        fmt::format("{} {}({}) {{\n{}    return {};\n{}}}\n", type, symbol, declarations,
                    dispatching(language::fortran, name_for_xerbla()),
                    host_call(type, declarations + length_types, passed + lengths),
                    result() ? "  return result;\n" : "");
    if (!result()) return function;
    return fmt::format("{}void {}sub_({}, {}* to) {{ *to = {}({}); }}\n", function, name_,
                       declarations, type, symbol, passed);
  }

  std::string cblas_function() const {
    const std::string symbol = symbol_of(*routine_, type_, language::c);
    std::string declarations = list(in_cblas, &passing::declaration);
    std::string passed = list(in_cblas, &passing::passed_on);
    std::string_view type = result_name();
    std::string ending = result() ? "  return result;\n" : "";
    if (symbol.ends_with("_sub")) {
      declarations += fmt::format(", {}* to", std::exchange(type, "void"));
      passed += ", to";
      ending = "  *to = result;\n";
    }
    // A host's index is taken as an int, since some return no more than that.
    const bool is_index = result() == element_type::i32;
    if (is_index) ending = "  return result > 0 ? result - 1 : 0;\n";
    return fmt::format("{} {}({}) {{\n{}    return {};\n{}}}\n", is_index ? "std::size_t" : type,
                       symbol, declarations, dispatching(language::c, symbol),
                       host_call(type, declarations, passed), ending);
  }

 private:
  std::optional<element_type> result() const { return routine_->result_in(type_); }

  std::string_view result_name() const {
    const std::optional<element_type> type = result();
    return type ? names_of(*type).on_host : "void";
  }

  /// Up to the statement that is for a call which the host BLAS is to make.
  std::string dispatching(language from, std::string_view name) const {
    const bool is_c = from == language::c;
    return fmt::format(
        "{}  const argument values[]{{{}}};\n"
        "  if (void* const host = dispatch<{}>(language::{}, {}, values))\n",
        result() ? fmt::format("  {} result{{}};\n", result_name()) : "",
        list(is_c ? in_cblas : in_fortran, &passing::value), row(), is_c ? "c" : "fortran",
        entry_named(name));
  }

  static std::string host_call(std::string_view type, std::string_view declarations,
                               std::string_view passed) {
    return fmt::format("reinterpret_cast<{} (*)({})>(host)({})", type, declarations, passed);
  }

  static char capital(char c) { return static_cast<char>(std::toupper(c)); }

  std::string clblas_name() const {
    std::string name = name_;
    char& first = name[name.starts_with('i') ? 1 : 0];
    first = capital(first);
    return "clblas" + name;
  }

  std::string name_for_xerbla() const {
    std::string name = fmt::format("{:6}", name_);
    std::ranges::transform(name, name.begin(), capital);
    return name;
  }

  std::string list(interface of, std::string passing::*part,
                   std::string_view separator = ", ") const {
    std::vector<std::string> items;
    for (parameter const& p : routine_->parameters()) {
      const passing how = of(p, p.type_in(type_));
      if (!(how.*part).empty()) items.push_back(fmt::format(fmt::runtime(how.*part), p.name));
    }
    return fmt::format("{}", fmt::join(items, separator));
  }

  std::ptrdiff_t row() const { return routine_ - routines.data(); }

  std::string entry_named(std::string_view name) const {
    return fmt::format("{{{}, atidlas::element_type::{}, \"{}\"}}", row(), core::info(type_).name,
                       name);
  }

  routine const* routine_;
  element_type type_;
  std::string name_;
};

void write(std::filesystem::path const& path, std::string const& text) {
  if (!(std::ofstream(path) << text << std::flush))
    throw std::runtime_error("cannot write " + path.string());
}

void write_all(std::filesystem::path const& outline, std::filesystem::path const& folder) {
  std::string declarations;
  std::string clblas;
  std::string host;
  for (routine const& r : routines) {
    for (const char letter : r.types) {
      const instance one(r, blas_types.at(type_letters.find(letter)));
      host += one.fortran_functions() + one.cblas_function();
      if (r.has == trait::not_in_clblas) continue;
      declarations += one.clblas_declaration() + ";\n\n";
      clblas += one.clblas_function();
    }
  }

  std::string header = (std::ostringstream() << std::ifstream(outline).rdbuf()).str();
  constexpr std::string_view mark = "@routines@\n";
  write(folder / "clBLAS.h", header.replace(header.find(mark), mark.size(), declarations));
  write(folder / "clblas_entry_points.cpp",
        "#include \"compat/clblas.hpp\"\nusing namespace atidlas::compat;\n" + clblas);
  write(folder / "host_entry_points.cpp",
        "#include \"compat/libblas.hpp\"\nusing namespace atidlas::compat;\n"
        "extern \"C\" {\n" +
            host + "}\n");
}

}  // namespace
}  // namespace atidlas::compat

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: write_entry_points clBLAS.h.in FOLDER");
  atidlas::compat::write_all(argv[1], argv[2]);
} catch (std::exception const& e) {
  std::cerr << e.what() << '\n';
  return 1;
}
