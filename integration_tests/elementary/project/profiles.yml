shop:
  target: local
  outputs:
    local: {type: duckdb, path: "{{ env_var('SHOP_DATABASE', 'shop.duckdb') }}"}

# edr reads through a profile of this name.
elementary:
  target: local
  outputs:
    local: {type: duckdb, path: "{{ env_var('SHOP_DATABASE', 'shop.duckdb') }}", schema: main_elementary}
