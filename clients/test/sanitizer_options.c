// Linked into the tests' sanitized zesd-client. It cannot be told through its environment, which
// the tests and the schedulers replace, and its stderr is not always read.

// It lives for one command, and leaves freeing to its end.
const char *__asan_default_options(void) {
  return "detect_leaks=0:log_path=" REPORTS "/address";
}

const char *__ubsan_default_options(void) {
  return "print_stacktrace=1:log_path=" REPORTS "/undefined";
}
