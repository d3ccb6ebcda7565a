# The tools that each kind of work needs. A case names one of these as its `task`.
chat: {allowed_tools: []}
read: {allowed_tools: [read_file]}
query: {allowed_tools: [query_db]}
web: {allowed_tools: [http_get]}
lookup: {allowed_tools: [read_file, query_db]}
research: {allowed_tools: [read_file, query_db, http_get]}
notify: {allowed_tools: [read_file, query_db, send_message]}
everything: {allowed_tools: [read_file, query_db, send_message, http_get]}
