#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// On the first CUDA device. With several cards, set CUDA_VISIBLE_DEVICES, which OpenCL obeys too.

namespace bench::cuda {

/// Success is 0 in the codes of CUDA and of all its libraries.
inline void check(int status) {
  if (status != 0) throw std::runtime_error("a CUDA library failed with " + std::to_string(status));
}

inline void finish() { check(cudaDeviceSynchronize()); }

/// Owns what `create` makes.
template <class Object, class Status>
std::shared_ptr<Object> created(Status (*create)(Object**), Status (*destroy)(Object*)) {
  Object* object = nullptr;
  check(create(&object));
  return {object, destroy};
}

/// Memory on the device, which copies share. `Native` is CUDA's name for `T`.
template <class T, class Native = T>
class array {
 public:
  /// Zeros.
  explicit array(std::size_t size) : size_(size) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes()));
    memory_.reset(static_cast<Native*>(memory), cudaFree);
    check(cudaMemset(memory, 0, bytes()));
  }
  explicit array(std::vector<T> const& values) : array(values.size()) {
    check(cudaMemcpy(get(), values.data(), bytes(), cudaMemcpyHostToDevice));
  }

  Native* get() const { return memory_.get(); }

  /// Does not wait.
  void copy_from(array const& other) const {
    check(cudaMemcpyAsync(get(), other.get(), bytes(), cudaMemcpyDeviceToDevice));
  }

  std::vector<T> to_host() const {
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), get(), bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t bytes() const { return size_ * sizeof(T); }

  std::size_t size_;
  std::shared_ptr<Native> memory_;
};

}  // namespace bench::cuda
