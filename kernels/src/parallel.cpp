#include "strata/kernels/parallel.hpp"

#include <algorithm>
#include <charconv>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <system_error>
#include <thread>
#include <vector>

namespace strata::kernels {
namespace {

/// Task i has slot i % slots, and starts once the task before it in that slot has been delivered.
class OrderedTasks {
 public:
  OrderedTasks(std::size_t count, std::size_t slots, const Step& compute)
      : count_(count), compute_(compute), slots_(slots) {}
  OrderedTasks(const OrderedTasks&) = delete;
  OrderedTasks& operator=(const OrderedTasks&) = delete;

  ~OrderedTasks() {
    {
      const std::scoped_lock lock(mutex_);
      started_ = count_;
    }
    slot_freed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void add_helpers(std::size_t count) {
    try {
      while (helpers_.size() < count) helpers_.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
      return;  // The system has no more threads. Those that there are do all the work.
    }
  }

  void deliver_all(const Step& deliver) {
    std::unique_lock lock(mutex_);
    while (delivered_ < count_) {
      Slot& slot = slots_[delivered_ % slots_.size()];
      while (!slot.is_computed) can_start() ? compute_next(lock) : task_computed_.wait(lock);
      if (slot.failure) std::rethrow_exception(slot.failure);
      lock.unlock();
      deliver(delivered_, delivered_ % slots_.size());
      lock.lock();
      slot = {};
      ++delivered_;
      slot_freed_.notify_one();
    }
  }

 private:
  struct Slot {
    bool is_computed = false;
    std::exception_ptr failure;
  };

  [[nodiscard]] bool can_start() const { return started_ < std::min(count_, delivered_ + slots_.size()); }

  void help() {
    std::unique_lock lock(mutex_);
    while (started_ < count_) can_start() ? compute_next(lock) : slot_freed_.wait(lock);
  }

  void compute_next(std::unique_lock<std::mutex>& lock) {
    const std::size_t index = started_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      compute_(index, index % slots_.size());
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    slots_[index % slots_.size()] = {true, std::move(failure)};
    task_computed_.notify_one();
  }

  std::size_t count_;
  const Step& compute_;
  std::vector<Slot> slots_;
  std::size_t started_ = 0;
  std::size_t delivered_ = 0;
  std::mutex mutex_;
  std::condition_variable slot_freed_;
  std::condition_variable task_computed_;
  std::vector<std::thread> helpers_;
};

}  // namespace

std::size_t thread_count() {
  static const std::size_t count = [] {
    const char* variable = std::getenv("STRATA_THREADS");
    const std::string_view asked = variable ? variable : "";
    std::size_t number = 0;
    std::from_chars(asked.data(), asked.data() + asked.size(), number);
    return std::clamp<std::size_t>(number > 0 ? number : std::thread::hardware_concurrency(), 1, 1024);
  }();
  return count;
}

void compute_in_order(std::size_t count, std::size_t slots, const Step& compute, const Step& deliver) {
  if (count == 0) return;
  OrderedTasks tasks{count, slots, compute};
  tasks.add_helpers(std::min({count, slots, thread_count()}) - 1);
  tasks.deliver_all(deliver);
}

std::size_t slots_for(std::size_t bytes_per_task) {
  constexpr std::size_t most_bytes = std::size_t{48} << 20U;
  // With some tasks in hand, a core does not wait while another delivers.
  const std::size_t wanted = thread_count() == 1 ? 1 : 4 * thread_count();
  return std::clamp<std::size_t>(most_bytes / std::max<std::size_t>(bytes_per_task, 1), 1, wanted);
}

}  // namespace strata::kernels
