-- One row for each person, each initial of their first names, and each node on the rows that have it. A row with no
-- node of the person's gives a null one.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_review and 'first_name' in settings.traits, settings='all')) }}
{%- set bare = {} %}
{%- for accent, letters, bases in identity_resolution._accents() %}
    {%- for letter in letters %}
        {%- do bare.update({letter: bases[loop.index0]}) %}
    {%- endfor %}
{%- endfor %}

with owners as (
    select distinct
        set_key,
        merged_id
    from {{ ref('identity_resolution', 'int_identity__answers').render() }}
    where merged_id is not null and not is_timed
),

named as (
    select distinct
        owners.merged_id,
        details.set_key,
        {%- for name in ['first_name', 'last_name'] %}
        {%- set text = identity_resolution._trimmed(identity_resolution._as_text('details.trait_' ~ name)) %}
        {{ identity_resolution._folded(text) if name in settings.traits else identity_resolution._null_text() }} as {{ name }},
        {%- endfor %}
        {{ identity_resolution._trimmed(identity_resolution._as_text('details.trait_first_name')) }} as written_name
    from {{ ref('identity_resolution', 'int_identity__details').render() }} as details
    inner join owners on details.set_key = owners.set_key
    where details.trait_first_name is not null
),

-- Typos and most short forms keep the initial. A first name that is also the person's last was typed in the wrong field.
initials as (
    select
        merged_id,
        set_key,
        written_name,
        {{ identity_resolution._translate('substring(first_name, 1, 1)', bare | join, bare.values() | join) }} as letter
    from named
    where first_name <> '' and not exists (
        select 1 from named as swapped
        where swapped.merged_id = named.merged_id and swapped.last_name = named.first_name
    )
)

select
    initials.merged_id,
    initials.letter,
    nodes.node_key,
    min(initials.written_name) as first_name
from initials
left join {{ ref('identity_resolution', 'int_identity__members').render() }} as members on initials.set_key = members.set_key and members.is_linking
left join {{ ref('identity_resolution', 'int_identity__aliases').render() }} as nodes
    on members.alias_key = nodes.alias_key and initials.merged_id = nodes.merged_id and not nodes.is_erased
group by initials.merged_id, initials.letter, nodes.node_key
