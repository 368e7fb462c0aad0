#include "ir/user_body.hpp"

#include <gmock/gmock.h>

namespace atidlas::ir {
namespace {

using testing::HasSubstr;

std::string verdict(std::string const& start) {
  return why_unfit_as_body(start + "\nreturn x;").value_or("");
}

TEST(UserBody, MayNotDefineAMacroHoweverThatIsSpelt) {
  for (char const* const directive :
       {"#define", "#/**/define", "%:define", "/* a\n b */ #\t\fdefine", "#def\\\nine",
        "%\\ \r\n:define", "# /*\n*/ define", "// a\r#define", "// \\\\\n\n#define",
        "char c = '\"';\n#define", "#if 0\n' /*\n#endif\n#define", "\"\\\"/*\";\n#define"}) {
    EXPECT_THAT(verdict(directive + std::string(" exp log")), HasSubstr("#define")) << directive;
  }
  EXPECT_THAT(verdict("#" + std::string(1000, ' ') + "undef NAN"), HasSubstr("#undef"));
}

TEST(UserBody, MayNotReachPastItsEndInAnyOtherWay) {
  for (auto const& [text, cause] : std::initializer_list<std::pair<char const*, char const*>>{
           {"?\?=define exp log", "trigraph"},
           {"/* *?\?/\n/", "trigraph"},
           {"#import <a.h>", "#import"},
           {"#line 7", "#line"},
           {"#pragma pack(1)", "#pragma"},
           {"#pragma OPENCL EXTENSION all : disable", "#pragma"},
           {"_Pragma(\"pop_macro(\\\"exp\\\")\")", "_Pragma"},
           {"return 0; } float f(float x) {", "closes the function"},
           {"return 0; %> float f(float x) <%", "closes the function"},
           {"#if 0\n{\n#endif\n} float f(float x) {", "closes the function"},
           {"#if 0", "no #endif"},
           {"#endif", "no #if"},
           {"/*/", "never closed"},
       }) {
    EXPECT_THAT(verdict(text), HasSubstr(cause)) << text;
  }
  EXPECT_THAT(why_unfit_as_body(std::string("return x;\0", 10)).value_or(""), HasSubstr("null"));
  EXPECT_THAT(why_unfit_as_body("// return x;").value_or(""), HasSubstr("no return"));
}

TEST(UserBody, MayHaveWhatEndsWithIt) {
  for (char const* const text :
       {"// #define is not allowed }", "/* } #include */", "char c = '}', d = '\\'';",
        "#pragma unroll 4\nfor (int i = 0; i < 4; ++i) { x += i; }", "// Why?\? Because.",
        "#ifdef A\nif (x) {\n#else\nif (!x) {\n#endif\n}", "#pragma OPENCL FP_CONTRACT OFF",
        "#pragma OPENCL EXTENSION cl_khr_fp64 : enable", "x = x \\\n + 1;"}) {
    EXPECT_EQ(verdict(text), "") << text;
  }
}

}  // namespace
}  // namespace atidlas::ir
