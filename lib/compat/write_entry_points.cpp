#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "compat/routines.hpp"
#include "core/element_types.hpp"

// A program of the build. From the table of routines it writes the C functions of both libraries,
// each of which only lists its arguments, and their declarations in clBLAS.h.

namespace atidlas::compat {
namespace {

enum class interface : std::uint8_t { fortran, cblas, clblas };

struct type_names {
  element_type type;
  char letter;
  std::string_view on_host;
  std::string_view in_clblas;
};

constexpr std::array types{type_names{element_type::f32, 's', "float", "cl_float"},
                           type_names{element_type::f64, 'd', "double", "cl_double"},
                           type_names{element_type::c64, 'c', "complex_float", "FloatComplex"},
                           type_names{element_type::c128, 'z', "complex_double", "DoubleComplex"},
                           type_names{element_type::i32, 'i', "int", "cl_uint"}};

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

/// A parameter's declaration, and the text of its `argument`. In both, `{0}` is its name.
struct passing {
  std::string declaration;
  std::string value;
};

bool is_vector(parameter const& p) { return p.id == slot::x || p.id == slot::y; }

passing in_fortran(parameter const& p) {
  if (p.id == slot::order) return {"", "{{'C'}}"};
  switch (p.is) {
    case kind::flag: return {"char const* {0}", "letter(*{0})"};
    case kind::size:
    case kind::bandwidth: return {"int const* {0}", "{{*{0}}}"};
    case kind::strided: return {"void* {0}, int const* {0}_step", "{{*{0}_step, {0}}}"};
    case kind::result: return {"", "{{0, &{0}}}"};
    case kind::scratch: return {"", "{{}}"};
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
  if (p.is == kind::strided) return {"void* {0}, int {0}_step", "{{{0}_step, {0}}}"};
  if ((p.is == kind::scalar || p.is == kind::input) && !core::is_complex(type))
    return {std::string(names_of(type).on_host) + " {0}", "{{0, &{0}}}"};
  return in_fortran(p);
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
      if (is_vector(p))
        return {"cl_mem {0}, size_t off_{0}, int inc_{0}", "{{inc_{0}, {0}, bounded(off_{0})}}"};
      return {"cl_mem {0}, size_t off_{0}, size_t ld_{0}",
              "{{bounded(ld_{0}), {0}, bounded(off_{0})}}"};
    default: return {"cl_mem {0}, size_t off_{0}", "{{0, {0}, bounded(off_{0})}}"};
  }
}

/// A routine in one of its types.
class instance {
 public:
  instance(routine const& of, char letter)
      : routine_(&of), type_(std::ranges::find(types, letter, &type_names::letter)->type) {
    name_ = of.pattern;
    std::ranges::replace(name_, '?', letter);
    std::ranges::replace(name_, '#', names_of(core::real_part(type_)).letter);
  }

  std::string clblas_declaration() const {
    return fmt::format(
        "clblasStatus {}(\n    {},\n    cl_uint queue_count, cl_command_queue* queues, "
        "cl_uint wait_count,\n    const cl_event* wait_list, cl_event* events)",
        clblas_name(), list(interface::clblas, &passing::declaration, ",\n    "));
  }

  std::string clblas_function() const {
    return fmt::format(
        "{} {{\n  return enqueue({}, {{queue_count, queues, wait_count, wait_list, "
        "events}});\n}}\n",
        clblas_declaration(), call_of(interface::clblas, clblas_name()));
  }

  std::string host_function(interface from) const {
    const bool is_c = from == interface::cblas;
    std::string symbol = is_c ? "cblas_" + name_ : name_ + "_";
    std::string declarations = list(from, &passing::declaration, ", ");
    std::string body = fmt::format("  call_on_host(language::{}, {});\n", is_c ? "c" : "fortran",
                                   call_of(from, is_c ? symbol : name_for_xerbla()));
    std::string_view returned = "void";
    const auto parameters = routine_->parameters();
    if (const auto result = std::ranges::find(parameters, kind::result, &parameter::is);
        result != parameters.end()) {
      const element_type type = result->type_in(type_);
      body = fmt::format("  {} result{{}};\n{}", names_of(type).on_host, body);
      if (is_c && core::is_complex(type)) {
        symbol += "_sub";
        declarations += fmt::format(", {}* to", names_of(type).on_host);
        body += "  *to = result;\n";
      } else if (is_c && result->as == typed::index) {
        returned = "std::size_t";
        body += "  return result > 0 ? result - 1 : 0;\n";
      } else {
        returned = names_of(type).on_host;
        body += "  return result;\n";
      }
    }
    return fmt::format("{} {}({}) {{\n{}}}\n", returned, symbol, declarations, body);
  }

 private:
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

  std::string list(interface of, std::string passing::*part, std::string_view separator) const {
    std::vector<std::string> items;
    for (parameter const& p : routine_->parameters()) {
      const passing how = of == interface::fortran ? in_fortran(p)
                          : of == interface::cblas ? in_cblas(p, p.type_in(type_))
                                                   : in_clblas(p, p.type_in(type_));
      if (!(how.*part).empty()) items.push_back(fmt::format(fmt::runtime(how.*part), p.name));
    }
    return fmt::format("{}", fmt::join(items, separator));
  }

  std::string call_of(interface from, std::string_view name) const {
    return fmt::format("{{{}, atidlas::element_type::{}, \"{}\"}}, {{{}}}",
                       routine_ - routines().data(), core::info(type_).name, name,
                       list(from, &passing::value, ", "));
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
  for (routine const& r : routines()) {
    for (const char letter : r.types) {
      const instance one(r, letter);
      host += one.host_function(interface::fortran) + one.host_function(interface::cblas);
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
  // Fortran returns a complex number as C does, which a std::complex need not be.
  write(folder / "host_entry_points.cpp",
        "#include \"compat/host_blas.hpp\"\nusing namespace atidlas::compat;\n"
        "__extension__ typedef _Complex float complex_float;\n"
        "__extension__ typedef _Complex double complex_double;\n"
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
