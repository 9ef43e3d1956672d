{#-
    Boruvka's spanning forest. It equals taking a pass's links one by one in order, and refusing each whose two
    clusters hold the same bit. A round is: hook, walk, contract. Each is far smaller than the last.

    This is the body of a pass's model. Its SQL is the first round's walk, and the materialization runs the loop
    around it. The table has a row for each node that was joined to another: node_key, root_key, and the link_order of
    the link that joined it. It includes the rows of the pass that it comes `after`.
-#}
{% macro _rounds(links, after=none, all_bits=1) -%}
    {%- do identity_resolution._plan().update({
        'loop': identity_resolution._run_rounds, 'most_rounds': 100, 'links': ref('identity_resolution', links).render(), 'after': ref('identity_resolution', after).render() if after else none, 'all_bits': all_bits,
    }) -%}
    {#- Outside a build no working table is made, so `dbt show` gets the hooks as a subquery. -#}
    {{ identity_resolution._walk(identity_resolution._scratch_relation(this, 'hooks_1') if identity_resolution._is_building() else '(' ~ identity_resolution._hook(ref('identity_resolution', links).render(), all_bits) ~ ')', identity_resolution._walk_depth()) }}
{%- endmacro %}


{#- Gives the query that puts the rounds' walks together. -#}
{% macro _run_rounds(first_walk, plan, made) %}
    {% set walks = ['(select node_key as node, root_key as root, link_order from ' ~ plan.after ~ ')'] if plan.after else [] %}
    {% if flags.EMPTY or not run_query('select 1 as found from ' ~ plan.links ~ ' limit 1') | length %}
        {% do return(
            'select * from ' ~ plan.after if plan.after else 'select node as node_key, neighbour as root_key, link_order from ' ~ plan.links ~ ' where false'
        ) %}
    {% endif %}
    {% set state = namespace(links=plan.links, is_deep=false) %}
    {% for round in range(1, plan.most_rounds + 1) %}
        {% set hooks = identity_resolution._scratch(made, 'hooks_' ~ round, identity_resolution._hook(state.links, plan.all_bits, round if state.is_deep)) %}
        {% set walk = identity_resolution._scratch(made, 'walk_' ~ round, first_walk if loop.first else identity_resolution._walk(hooks, identity_resolution._walk_depth())) %}
        {% set state.links = identity_resolution._scratch(made, 'links_' ~ round, identity_resolution._contract(state.links, hooks, walk, plan.all_bits)) %}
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
        'links remain after ' ~ plan.most_rounds ~ ' rounds, so no output was changed. Set identity_key_salt to another number and run again.'
    ) %}
{% endmacro %}


{#- What a walk does not reach is left for the next round. -#}
{% macro _walk_depth() %}
    {% do return(16) %}
{% endmacro %}


{#-
    A cluster that holds nothing follows its first link. One that holds a bit does so only if it is also the first
    link of another such, since the other end may yet gain that bit.

    `root` is set where the parent follows nothing, and of two that follow each other the lower is its own root. A chain
    in time order makes one deep tree, so given a `shuffle` about a quarter of the clusters sit still, which cuts it up.
-#}
{% macro _hook(links, all_bits, shuffle=none) -%}
    with movers as (
        select * from {{ links }}
        {%- if shuffle %}
        where mod({{ identity_resolution._hash([identity_resolution._joined(['node', shuffle])]) }}, 4) <> 0
        {%- endif %}
    ),

    picks as (
        {{ identity_resolution._first_rows('movers', ['node'], ['link_order'], ['neighbour', 'holds', 'neighbour_holds', 'link_order']) }}
    ),

    followers as (
        select picks.* from picks
        {%- if all_bits > 1 %}
        left join picks as theirs on picks.neighbour = theirs.node
        where picks.holds = 0 or (theirs.link_order = picks.link_order and theirs.holds <> 0 and picks.node > theirs.node)
        {%- endif %}
    )

    select
        followers.node,
        followers.neighbour as parent,
        followers.holds,
        followers.neighbour_holds as root_holds,
        followers.link_order,
        case
            when parents.node is null then followers.neighbour
            when parents.neighbour = followers.node and followers.node < followers.neighbour then followers.node
        end as root
    from followers
    left join followers as parents on followers.neighbour = parents.node
{%- endmacro %}


{#- Renames each link's ends by their roots, and drops those that can no longer be used. -#}
{% macro _contract(links, hooks, walk, all_bits) -%}
    with unwalked as (
        select * from {{ links }} as links
        where
            (links.neighbour_holds = {{ all_bits }} or links.node < links.neighbour)
            and {{ identity_resolution._is_not_in('links.link_order', walk, 'link_order') }}
    ),

    contracted as (
        select
            {%- for end, node, holds in [('a', 'node', 'holds'), ('b', 'neighbour', 'neighbour_holds')] %}
            coalesce(walk_{{ end }}.root, links.{{ node }}) as node_{{ end }},
            coalesce(walk_{{ end }}.root_holds, links.{{ holds }}) {{- ' + coalesce(gained_%s.holds, 0)' | format(end) if all_bits > 1 }} as holds_{{ end }},
            {%- endfor %}
            links.link_order
        from unwalked as links
        {%- for end, node in [('a', 'node'), ('b', 'neighbour')] %}
        left join {{ walk }} as walk_{{ end }} on links.{{ node }} = walk_{{ end }}.node
        {%- if all_bits > 1 %}
        left join (select parent, holds from {{ hooks }} where holds <> 0) as gained_{{ end }}
            on coalesce(walk_{{ end }}.root, links.{{ node }}) = gained_{{ end }}.parent
        {%- endif %}
        {%- endfor %}
    )

    {{ identity_resolution._from_both_ends('contracted', all_bits) }}
{%- endmacro %}


{#-
    A node is hooked in one round only, and its root can be hooked only in a later one. The first round is by far
    the largest, so the others are put together first and it is joined once.
-#}
{% macro _final_roots(walks) -%}
    {%- set roots = ['hooked.root'] -%}
    with hooked as (
        select node, root, link_order from {{ walks[0] }} as walk where false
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
        round_1.node as node_key,
        coalesce(later.root, round_1.root) as root_key,
        round_1.link_order
    from {{ walks[0] }} as round_1
    left join later on round_1.root = later.node
    union all
    select node, root, link_order from later
{%- endmacro %}
