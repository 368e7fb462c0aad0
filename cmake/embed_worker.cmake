# Writes to OUTPUT the C++ source of a function that returns the bytes of PROGRAM.
file(READ "${PROGRAM}" bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(
  WRITE "${OUTPUT}"
  "#include \"tuner/worker.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
std::string_view atidlas::tuner::worker_program() {
  static constexpr char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
")
