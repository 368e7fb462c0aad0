#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuner/job_writer.hpp"
#include "tuner/laboratory.hpp"
#include "tuner/survey.hpp"

namespace atidlas::tuner {

/// Compares a candidate's results with those of a kernel that is trusted: on a survey's checks the
/// one of last resort, and on a user's statement the one in force.
class examiner {
 public:
  examiner(survey const& s, templates::recipe const& last_resort, job_writer& writer,
           laboratory& lab);

  /// Of the checks that the device can run with this recipe.
  std::vector<job> jobs(templates::recipe const& r);
  /// Throws `rejection` unless the recipe is right on each of those that has been built. Returns
  /// whether there were any.
  bool examine(templates::recipe const& r);

 private:
  struct check {
    shared_workload statements;
    job reference;
    std::optional<std::vector<std::string>> expected{};
  };

  /// Empty if the trusted kernel fails too, as a user's may on operands that it was not meant for.
  std::vector<std::string> const& expected(check& c);

  job_writer* writer_;
  laboratory* lab_;
  std::vector<check> checks_;
};

}  // namespace atidlas::tuner
