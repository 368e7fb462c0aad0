#include "support/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "core/text.hpp"

// NOLINTBEGIN(concurrency-mt-unsafe): tests change the environment only from their main thread.

namespace test {

namespace fs = std::filesystem;

bool exhaustive() { return !atidlas::core::environment("ATIDLAS_TEST_FULL").empty(); }

std::string read_file(fs::path const& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

temporary_folder::temporary_folder() {
  std::string name = (fs::temp_directory_path() / "atidlas-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

temporary_folder::~temporary_folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string temporary_folder::write(fs::path const& name, std::string_view text) const {
  const fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file.string();
}

scoped_variable::scoped_variable(char const* name, std::string const& value) : name_(name) {
  if (char const* const old = std::getenv(name)) before_ = old;
  setenv(name, value.c_str(), 1);
}

scoped_variable::~scoped_variable() {
  if (before_) {
    setenv(name_, before_->c_str(), 1);
  } else {
    unsetenv(name_);
  }
}

}  // namespace test

// NOLINTEND(concurrency-mt-unsafe)
