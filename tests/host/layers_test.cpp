#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <regex>
#include <set>

#include "support/sandbox.hpp"

namespace {

namespace fs = std::filesystem;
using names = std::set<std::string>;

/// What each layer may include, besides itself.
std::map<std::string, names> allowed() {
  return {{"core", {}},
          {"ir", {"core"}},
          {"driver", {"core"}},
          {"codegen", {"core", "ir"}},
          {"ops", {"core", "ir", "codegen"}},
          {"planner", {"core", "ir", "ops"}},
          {"profiles", {"core", "ops"}},
          {"runtime", {"core", "ir", "driver", "codegen", "ops", "planner", "profiles"}},
          {"frontend", {"core", "ir", "ops", "runtime"}},
          {"tuner", {"core", "ir", "driver", "ops", "planner", "profiles", "runtime", "frontend"}},
          {"compat", {"core", "ir", "driver", "planner", "runtime", "frontend"}}};
}

/// A private header's layer is its folder. A public one's is the layer whose types it declares.
std::string layer_of(std::string const& header) {
  if (!header.starts_with("atidlas/")) return header.substr(0, header.find('/'));
  const std::map<std::string, names> declared{
      {"core",
       {"types", "error", "device", "statistics", "opencl_handles", "view", "type_rules",
        "type_table", "half"}},
      {"ir", {"node", "definition"}},
      {"codegen", {"kernel_form"}},
      {"ops",
       {"templates", "reflection", "gemm", "gemm_nvidia", "trsm_nvidia", "gemv", "matrix_axpy",
        "reduction", "row_groups", "symv", "triangular"}},
      {"runtime", {"profiles"}},
      {"tuner", {"tune"}}};
  for (auto const& [layer, stems] : declared) {
    if (stems.contains(fs::path(header).stem().string())) return layer;
  }
  return "frontend";
}

/// Each `#include` below a folder, as the including file's path within it and the included name.
std::multimap<std::string, std::string> includes_in(fs::path const& folder) {
  const std::regex directive(R"(#include [<"]([^>"]+)[>"])");
  std::multimap<std::string, std::string> result;
  for (auto const& file : fs::recursive_directory_iterator(folder)) {
    if (!file.is_regular_file()) continue;
    const std::string text = test::read_file(file);
    for (std::sregex_iterator at(text.begin(), text.end(), directive), end; at != end; ++at) {
      result.emplace(fs::relative(file, folder).generic_string(), (*at)[1]);
    }
  }
  return result;
}

bool is_private(std::string const& header) {
  return allowed().contains(header.substr(0, header.find('/')));
}

TEST(Layers, IncludeOnlyWhatLiesBelowThem) {
  const auto includes = includes_in(SOURCE_FOLDER "/lib");
  ASSERT_GT(includes.size(), 100U);
  for (auto const& [file, header] : includes) {
    const std::string from = layer_of(file);
    if (header.starts_with("CL/")) {
      EXPECT_TRUE(from == "driver" || file == "compat/clBLAS.h.in") << file << " includes OpenCL";
    } else if (is_private(header) || header.starts_with("atidlas/")) {
      const std::string to = layer_of(header);
      EXPECT_TRUE(to == from || allowed().at(from).contains(to)) << file << " includes " << header;
    }
  }
}

TEST(Layers, PublicHeadersNeedOnlyTheStandardLibraryAndBoost) {
  const auto includes = includes_in(SOURCE_FOLDER "/atidlas");
  ASSERT_GT(includes.size(), 50U);
  for (auto const& [file, header] : includes) {
    EXPECT_TRUE(header.starts_with("atidlas/") || header.starts_with("boost/hana/") ||
                header.starts_with("boost/preprocessor/") ||
                header.find_first_of("./") == std::string::npos)
        << file << " includes " << header;
  }
}

}  // namespace
