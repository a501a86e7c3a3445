#include "libs/glicko/glicko.h"

#include <cmath>
#include <numbers>

namespace arbiter::glicko {
namespace {

// The names below are the paper's.
constexpr double kScale = 173.7178;
constexpr double kTolerance = 0.000001;

double square(double x) { return x * x; }

double g(double phi) { return 1 / std::sqrt(1 + 3 * square(phi / std::numbers::pi)); }

// Step 5: the root of f, by the Illinois method.
double next_volatility(double sigma, double phi, double v, double delta, double tau) {
  const double a = std::log(square(sigma));
  const double excess = square(delta) - square(phi) - v;
  const auto f = [&](double x) {
    const double ex = std::exp(x);
    return ex * (excess - ex) / (2 * square(square(phi) + v + ex)) - (x - a) / square(tau);
  };
  double near = a;
  double far = excess > 0 ? std::log(excess) : a - tau;
  while (excess <= 0 && f(far) < 0) far -= tau;
  double f_near = f(near);
  double f_far = f(far);
  while (std::abs(far - near) > kTolerance) {
    const double next = near + (near - far) * f_near / (f_far - f_near);
    const double f_next = f(next);
    if (f_next * f_far <= 0) {
      near = far;
      f_near = f_far;
    } else {
      f_near /= 2;
    }
    far = next;
    f_far = f_next;
  }
  return std::exp(near / 2);
}

}  // namespace

Rating rate(const Rating& player, std::span<const Game> games, double tau) {
  double information = 0;
  double surprise = 0;
  for (const Game& game : games) {
    const double weight = g(game.opponent.deviation / kScale);
    const double expected = 1 / (1 + std::exp(-weight * (player.rating - game.opponent.rating) / kScale));
    information += square(weight) * expected * (1 - expected);
    surprise += weight * (game.score - expected);
  }
  const double v = 1 / information;
  const double phi = player.deviation / kScale;
  const double sigma = next_volatility(player.volatility, phi, v, v * surprise, tau);
  const double next_phi = 1 / std::sqrt(1 / (square(phi) + square(sigma)) + information);
  return {player.rating + kScale * square(next_phi) * surprise, kScale * next_phi, sigma};
}

Rating idle(Rating player, std::int64_t periods) {
  if (periods <= 0) return player;
  player.deviation =
      std::sqrt(square(player.deviation) + static_cast<double>(periods) * square(kScale * player.volatility));
  return player;
}

}  // namespace arbiter::glicko
