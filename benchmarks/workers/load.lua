-- For wrk: posts each line of a file in turn, with @N@ replaced by a number that is never used twice.
local bodies, number, connecting = {}, 0, 0

function init(arguments)
  for line in io.lines(arguments[1]) do bodies[#bodies + 1] = line end
  number = tonumber(arguments[2])
  connecting = tonumber(arguments[3])
end

-- Every client connects before any sends, so that latency is that of requests alone.
function delay()
  connecting = connecting - 1
  return connecting >= 0 and 100 or 0
end

function request()
  number = number + 1
  local body = bodies[number % #bodies + 1]:gsub("@N@", number)
  return wrk.format("POST", "/api/v1/analyze", {["Content-Type"] = "application/json"}, body)
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(summary.requests, failed, summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3)
end
