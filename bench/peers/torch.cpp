#include <memory>
#include <nlohmann/json.hpp>

#include "peers.hpp"
#include "process.hpp"

// PyTorch runs in a process of its own; torch_worker.py describes the requests. It gets the same
// operands as atidlas, and times itself, so that passing messages costs it nothing.

namespace bench {
namespace {

void request(process const& python, nlohmann::json const& message) {
  python.write(message.dump() + '\n');
}

runner<float> compiled(std::shared_ptr<const process> const& python, formula_problem const& p,
                       ad::device const& on) {
  nlohmann::json shapes = nlohmann::json::array();
  for (ad::shape const& size : p.shapes) shapes.push_back({size.rows, size.cols});
  request(*python, {{"do", "load"},
                    {"formula", p.formula},
                    {"shapes", shapes},
                    {"type", p.type},
                    {"device", is_cpu(on) ? "cpu" : "cuda"}});
  for (std::vector<float> const& values : p.operands) python->write(values);
  const auto time = [python](int calls) {
    request(*python, {{"do", "time"}, {"calls", calls}});
    return python->read<double>(1).front();
  };
  const auto result = [python] {
    request(*python, {{"do", "fetch"}});
    return python->read<float>(python->read<std::uint64_t>(1).front());
  };
  return {time, result};
}

bool runs_on(ad::device const& d) { return is_cpu(d) || is_nvidia(d); }

}  // namespace

void add_torch_peer(std::string const& script) {
  // Started by the first case that needs it, so that importing PyTorch disturbs no timing.
  const routine<formula_problem> formulas = [script, python = std::shared_ptr<const process>()](
                                                formula_problem const& p,
                                                ad::context const& where) mutable {
    if (!python)
      python = std::make_shared<const process>("the PyTorch worker",
                                               std::vector<std::string>{"python3", script});
    return compiled(python, p, where.device());
  };
  peers().push_back({"torch.compile", runs_on, {formulas}});
}

}  // namespace bench
