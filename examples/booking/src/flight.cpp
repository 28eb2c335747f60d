#include "flight.h"

namespace booking {

int Flight::minutesInAir() const {
  constexpr int Day = 24 * 60;
  return (Arrival - Departure + Day) % Day;
}

void Schedule::add(const Flight &New) { Flights.push_back(New); }

const Flight *Schedule::find(const std::string &Number) const {
  for (const Flight &Candidate : Flights)
    if (Candidate.Number == Number)
      return &Candidate;
  return nullptr;
}

const Flight *Schedule::next(const std::string &From, const std::string &To,
                             int Time) const {
  const Flight *Best = nullptr;
  for (const Flight &Candidate : Flights) {
    if (Candidate.From != From || Candidate.To != To)
      continue;
    if (Candidate.Departure >= Time &&
        (!Best || Candidate.Departure < Best->Departure))
      Best = &Candidate;
  }
  return Best;
}

std::string SeatMap::assign() {
  if (Taken == Capacity)
    return "";
  int Seat = Taken++;
  return std::to_string(Seat / 6 + 1) + "ABCDEF"[Seat % 6];
}

} // namespace booking
