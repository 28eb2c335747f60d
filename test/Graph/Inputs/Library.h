// What the language needs of the standard library, whose headers are too slow
// to parse for each edit.
namespace std {
struct strong_ordering { signed char Value; static const strong_ordering less, equal, greater; };
constexpr strong_ordering strong_ordering::less{-1}, strong_ordering::equal{0}, strong_ordering::greater{1};
constexpr bool operator<(strong_ordering O, int) { return O.Value < 0; }
constexpr bool operator!=(strong_ordering O, int) { return O.Value != 0; }
template <class T> struct initializer_list { const T *Items; unsigned long Size; };
struct type_info { virtual ~type_info(); const char *Name; };
template <class R, class...> struct coroutine_traits { using promise_type = typename R::Promise; };
template <class P = void> struct coroutine_handle { static coroutine_handle from_address(void *) noexcept; operator coroutine_handle<>() noexcept; };
template <class T> struct tuple_size;
template <unsigned long I, class T> struct tuple_element { using type = int; };
}
