#pragma once

#include <string>
#include <vector>

namespace booking {

struct Flight {
  std::string Number, From, To;
  /// In minutes after midnight.
  int Departure = 0, Arrival = 0;

  int minutesInAir() const;
};

/// The flights of one day.
class Schedule {
public:
  void add(const Flight &New);
  const Flight *find(const std::string &Number) const;
  /// The first flight on a route that leaves at or after a time.
  const Flight *next(const std::string &From, const std::string &To,
                     int Time) const;

private:
  std::vector<Flight> Flights;
};

class SeatMap {
public:
  explicit SeatMap(int Rows) : Capacity(Rows * 6) {}
  /// The next free seat, such as "1A". Empty if the cabin is full.
  std::string assign();

private:
  int Capacity, Taken = 0;
};

} // namespace booking
