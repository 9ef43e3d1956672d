-- Each declared merge of two accounts, from both ends. Here, and only here, an account may pick a link.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.has_merges) }}

with declared as (
    select
        key_a as node_a,
        key_b as node_b,
        false as is_account_a,
        false as is_account_b,
        link_order
    from {{ identity_resolution._standing_links(false) }} as links
    where strength_b = 0
)

{{ identity_resolution._from_both_ends('declared') }}
