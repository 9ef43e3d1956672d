{#-
    Boruvka's spanning forest, with all accounts taken as one root. It equals taking the links one by one in
    order, and refusing each that would join two accounts. A round is: hook, walk, contract.
    Gives the query that puts the rounds' walks together. `first_walk` is the model's own SQL.
-#}
{% macro _run_rounds(first_links, first_walk, made) %}
    {% set most_rounds = identity_resolution._most_rounds() %}
    {% set walks = [] %}
    {% set state = namespace(links=first_links, is_deep=false) %}
    {% for round in range(1, most_rounds + 1) %}
        {% set hooks = identity_resolution._scratch(made, 'hooks_' ~ round, identity_resolution._hook(state.links, round if state.is_deep)) %}
        {% set walk = identity_resolution._scratch(made, 'walk_' ~ round, first_walk if loop.first else identity_resolution._walk_hooks(round)) %}
        {% set state.links = identity_resolution._scratch(made, 'links_' ~ round, identity_resolution._contract(state.links, walk)) %}
        {% do walks.append(walk) %}

        {% set counts %}
            select
                (select count(*) from {{ state.links }}) as links_left,
                (select count(*) from {{ hooks }} where root is null or root <> node) - (select count(*) from {{ walk }}) as not_reached
        {% endset %}
        {% set links_left, not_reached = run_query(counts)[0] %}
        {% if links_left == 0 %}
            {% do return(identity_resolution._final_roots(walks)) %}
        {% endif %}
        {% set state.is_deep = not_reached > 0 or (state.is_deep and links_left > identity_resolution._walk_depth()) %}
    {% endfor %}
    {% do identity_resolution._fail(
        'links remain after ' ~ most_rounds ~ ' rounds, so no table was changed. Set identity_key_salt to another number and run again.'
    ) %}
{% endmacro %}


{% macro _most_rounds() %}
    {% do return(100) %}
{% endmacro %}


{#- What a walk does not reach is left for the next round. -#}
{% macro _walk_depth() %}
    {% do return(16) %}
{% endmacro %}


{% macro _walk_hooks(round) -%}
    {{ identity_resolution._walk(identity_resolution._scratch_relation('hooks_' ~ round), identity_resolution._walk_depth()) }}
{%- endmacro %}


{#-
    Each cluster picks its first link. `root` is set where the parent picks nothing, and of two that pick each other
    the lower is its own root. A chain in time order makes one deep tree, so given a `shuffle` about a quarter of
    the clusters sit still, which cuts it into shallow ones.
-#}
{% macro _hook(links, shuffle) -%}
    with movers as (
        select * from {{ links }}
        {%- if shuffle %}
        where mod({{ identity_resolution._hash([identity_resolution._joined(['node', shuffle])]) }}, 4) <> 0
        {%- endif %}
    ),

    picks as (
        {{ identity_resolution._first_rows('movers', ['node'], ['link_order'], ['neighbour', 'is_account', 'link_order']) }}
    )

    select
        picks.node,
        picks.neighbour as parent,
        picks.is_account,
        picks.link_order,
        case
            when parents.node is null then picks.neighbour
            when parents.neighbour = picks.node and picks.node < picks.neighbour then picks.node
        end as root
    from picks
    left join picks as parents on picks.neighbour = parents.node
{%- endmacro %}


{#- Renames each link's ends by their roots, and drops those that now lie inside a cluster or between two accounts. -#}
{% macro _contract(links, walk) -%}
    with unwalked as (
        select * from {{ links }} as links
        where
            (links.is_account or links.node < links.neighbour)
            and {{ identity_resolution._is_not_in('links.link_order', walk, 'link_order') }}
    ),

    renamed as (
        select
            coalesce(near.root, links.node) as node_a,
            coalesce(far.root, links.neighbour) as node_b,
            coalesce(near.is_account, false) as is_account_a,
            coalesce(far.is_account, links.is_account) as is_account_b,
            links.link_order
        from unwalked as links
        left join {{ walk }} as near on links.node = near.node
        left join {{ walk }} as far on links.neighbour = far.node
    ),

    remaining as (
        select * from renamed
        where node_a <> node_b
    )
    {{ identity_resolution._from_both_ends('remaining') }}
{%- endmacro %}


{#-
    A node is hooked in one round only, and its root can be hooked only in a later one. The first round is by far
    the largest, so the others are put together first and it is joined once.
-#}
{% macro _final_roots(walks) -%}
    {%- set roots = ['hooked.root'] -%}
    with hooked as (
        select node, root, link_order from {{ walks[0] }} where false
        {%- for walk in walks[1:] %}
        union all
        select node, root, link_order from {{ walk }}
        {%- endfor %}
    ),

    {%- set joins %}
        {%- for walk in walks[2:] %}
        {%- set round = 'round_' ~ (loop.index + 2) %}
        left join {{ walk }} as {{ round }} on coalesce({{ roots | reverse | join(', ') }}, hooked.node) = {{ round }}.node
        {%- do roots.append(round ~ '.root') %}
        {%- endfor %}
    {%- endset %}

    later as (
        select
            hooked.node,
            coalesce({{ roots | reverse | join(', ') }}, hooked.node) as root,
            hooked.link_order
        from hooked
        {{- joins }}
    )

    select
        round_1.node as alias_key,
        coalesce(later.root, round_1.root) as root_key,
        round_1.link_order
    from {{ walks[0] }} as round_1
    left join later on round_1.root = later.node
    union all
    select node, root, link_order from later
{%- endmacro %}


{% macro _first_walk() -%}
    {%- if execute and config.get('materialized') != 'identity' -%}
        {%- do identity_resolution._bad_setting(
            'the materialization of ' ~ this.identifier, config.get('materialized'),
            'A setting for all models has reached the package. In dbt_project.yml, add models: {identity_resolution: {+materialized: identity}}.'
        ) -%}
    {%- endif -%}
    {{ identity_resolution._walk_hooks(1) }}
{%- endmacro %}
